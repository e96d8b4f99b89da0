from django.urls import path

from encounters.views import notifications

urlpatterns = [
    path("inbox/", notifications.inbox, name="inbox"),
    path("inbox/count/", notifications.unread, name="inbox-count"),
    path("inbox/mail/", notifications.set_mail, name="set-mail"),
    path("unsubscribe/<str:token>/", notifications.unsubscribe, name="unsubscribe"),
    path("tables/<slug:code>/nudge/", notifications.nudge, name="nudge"),
    path("tables/<slug:code>/webhook/", notifications.table_webhook, name="table-webhook"),
    path("groups/<slug:code>/webhook/", notifications.group_webhook, name="group-webhook"),
]
