def test_every_list_and_form_of_the_admin_works_under_the_policy(page):
    """The `page` fixture fails the test on any breach."""
    page.goto("/admin/")
    paths = {link.get_attribute("href") for link in page.locator("#content-main a").all()}
    assert "/admin/auth/user/" in paths
    for path in sorted(paths):
        assert page.goto(path).ok
    page.goto("/admin/auth/user/")
    page.check("#action-toggle")
    assert page.is_checked(".action-select")  # by the admin's own script
