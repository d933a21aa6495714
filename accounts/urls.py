from django.urls import include, path
from django.views.i18n import set_language

from accounts import views

urlpatterns = [
    path("", views.preferences, name="preferences"),
    path("language/", set_language, name="set_language"),
    path("recover/", views.recover, name="recover"),
    path("recovery-code/", views.new_recovery_code, name="new_recovery_code"),
    path("signup/", views.sign_up, name="account_signup"),
    path("password/reset/", views.reset_password, name="account_reset_password"),
    path("", include("allauth.account.urls")),
]
