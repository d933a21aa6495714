"""What a request made from script gets, where a browser would get a page."""

from games.ledger.draft import new_nonce

HTMX = {"HX-Request": "true"}


def test_a_request_refused_by_the_outer_middleware_gets_a_notice(client, db, settings):
    settings.ALLOWED_HOSTS = ["cubilete.test"]
    notice, page = client.get("/", headers=HTMX), client.get("/")
    assert (notice.status_code, notice["Content-Type"]) == (400, "text/plain; charset=utf-8")
    assert (page.status_code, page["Content-Type"]) == (400, "text/html; charset=utf-8")


def test_a_redirect_keeps_its_event(forum):
    fields = {"nonce": new_nonce(), "speaker": forum.irene.pk, "story": "Entro."}
    response = forum.ana.client.post(f"{forum.scene.get_absolute_url()}post/", fields, headers=HTMX)
    assert response["HX-Redirect"] == forum.campaign.posts.get(story="Entro.").get_absolute_url()
    assert "posted" in response["HX-Trigger"]
    assert "Location" not in response
