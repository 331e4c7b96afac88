from datetime import timedelta

import pytest
from django.db.models import F

from crawlsite.operations.logins import MOST_PER_ACCOUNT, MOST_PER_NETWORK, WINDOW_MINUTES, network_of
from frontier.models import LoginAttempt


@pytest.fixture
def log_in(client, admin_user):
    def log_in(password="password", username="admin", address="192.0.2.1"):
        client.logout()
        response = client.post("/login/", {"username": username, "password": password}, REMOTE_ADDR=address)
        return (
            "welcome" if response.status_code == 302 else response.context["form"].errors.as_data()["__all__"][0].code
        )

    return log_in


def test_after_too_many_failures_even_the_right_password_waits_until_they_are_old(log_in):
    assert {log_in("wrong") for _ in range(MOST_PER_ACCOUNT)} == {"invalid_login"}
    assert log_in() == "throttled"
    assert LoginAttempt.objects.count() == MOST_PER_ACCOUNT
    LoginAttempt.objects.update(at=F("at") - timedelta(minutes=WINDOW_MINUTES))
    assert log_in() == "welcome"


def test_a_stranger_locks_out_only_their_own_address(log_in):
    for number in range(MOST_PER_NETWORK):
        log_in("wrong", username=f"guess{number}" if number % 10 else "admin")
    assert log_in() == "throttled"
    assert log_in(address="192.0.2.2") == "welcome"


def test_a_login_forgives_the_slips_before_it(log_in):
    for _ in range(2):
        for _ in range(MOST_PER_ACCOUNT - 1):
            log_in("wrong")
        assert log_in() == "welcome"


def test_the_admin_is_no_way_round(log_in, client):
    for _ in range(MOST_PER_ACCOUNT):
        log_in("wrong")
    client.post("/admin/login/", {"username": "admin", "password": "password"}, REMOTE_ADDR="192.0.2.1")
    assert "_auth_user_id" not in client.session


def test_an_ipv6_network_counts_as_one_address():
    assert network_of("2001:db8::1") == network_of("2001:db8::2:3") != network_of("2001:db8:0:1::1")
    assert network_of("::ffff:192.0.2.1") == "192.0.2.1"
