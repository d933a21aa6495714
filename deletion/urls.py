from django.urls import path

from deletion import views

urlpatterns = [path("accounts/delete/", views.delete_account, name="delete_account")]
