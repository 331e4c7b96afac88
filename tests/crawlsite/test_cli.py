from tests.serving import manage


def test_help_leads_with_our_commands(tmp_path):
    result = manage(tmp_path, "--help")
    commands = [line.split()[0] for line in result.stdout.splitlines() if line.startswith("  ")]
    assert commands[:2] == ["serve", "crawl"]
    assert "runserver" not in commands
    assert result.stderr == ""


def test_a_bad_setting_is_one_line_and_no_traceback(tmp_path):
    result = manage(tmp_path, "serve", CRAWLSITE_DEBUG="perhaps")
    assert (result.returncode, result.stderr) == (1, "CRAWLSITE_DEBUG: expected 1 or 0.\n")


def test_a_hook_that_cannot_be_imported_is_refused_before_any_work(tmp_path):
    result = manage(tmp_path, "worker", CRAWLSITE_HOOKS="nowhere.hook")
    assert result.returncode == 1
    assert result.stderr.startswith("CRAWLSITE_HOOKS names 'nowhere.hook'")


def test_the_production_set_up_passes_the_deployment_checks(tmp_path):
    result = manage(tmp_path, "check", "--deploy", CRAWLSITE_URL="https://crawl.example.org")
    assert (result.stdout, result.stderr) == ("System check identified no issues (0 silenced).\n", "")
