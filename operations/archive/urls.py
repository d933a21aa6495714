from django.urls import path

from operations.archive import views

urlpatterns = [path("c/<slug:slug>/archive.zip", views.archive, name="archive")]
