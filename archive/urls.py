from django.urls import path

from archive import views

urlpatterns = [
    path("c/<slug:slug>/archive.zip", views.archive, name="archive"),
    path("accounts/delete/", views.delete_account, name="delete_account"),
]
