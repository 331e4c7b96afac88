import pytest


@pytest.mark.parametrize("path", ["/", "/admin/", "/no/such/page"])
def test_every_page_forbids_inline_and_foreign_scripts_and_styles(admin_client, path):
    policy = admin_client.get(path).headers["Content-Security-Policy"].split("; ")
    assert {"script-src 'self'", "style-src 'self'"} < set(policy)


def test_an_unknown_host_name_is_refused_with_the_remedy(db, client):
    response = client.get("/health", headers={"Host": "elsewhere.example"})
    assert response.status_code == 400
    assert "CRAWLSITE_HOSTS" in response.text
