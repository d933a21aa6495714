from django.urls import path, re_path

from rolls.views import cast, entries, exports, moves, orders, prepared, review

MOVE = r"^s/(?P<scene_slug>[-\w]+)/do/(?P<name>[a-z0-9_.]+)/"

urlpatterns = [
    re_path(rf"{MOVE}$", moves.make_move, name="move"),
    re_path(rf"{MOVE}odds/$", moves.odds, name="odds"),
    path("s/<slug:scene_slug>/cast/<uuid:speaker_id>/", cast.cast_member, name="cast_member"),
    path("s/<slug:scene_slug>/prepared/<int:turn_id>/", prepared.prepared_turn, name="prepared_turn"),
    path("s/<slug:scene_slug>/usual-orders/", orders.usual_orders, name="usual_orders"),
    path("characters/<uuid:uuid>/orders/", orders.orders, name="orders"),
    path("r/<int:seq>/", entries.entry, name="entry"),
    path("r/<int:seq>/erase/", entries.erase_entry, name="erase_entry"),
    path("history/", review.history, name="history"),
    path("history.csv", exports.history_csv, name="history_csv"),
    path("ledger.jsonl", exports.ledger, name="ledger"),
    path("luck/", review.luck_page, name="luck"),
    path("proof/", exports.proof, name="proof"),
]
