import pytest
import trustme

from command_line import webgenre
from crawl.sites import DIRECT, Crawl, page
from loopback import Site


@pytest.fixture
def secure(tmp_path):
    """A site's address, and an environment that trusts the authority behind its certificate."""
    authority, file = trustme.CA(), tmp_path / "authority.pem"
    authority.cert_pem.write_to_path(file)
    with Site({"/": page()}, authority) as site:
        yield f"{site.url}/", DIRECT | {"SSL_CERT_FILE": str(file)}


def test_a_crawl_wants_a_certificate_that_it_trusts(secure, tmp_path):
    url, trusting = secure
    refused = Crawl(tmp_path, url)
    assert (refused.run.returncode, refused.outcome(url)) == (1, "robots-txt-unread")
    assert "certificate verify failed" in refused.run.stderr
    (trusted := tmp_path / "trusted").mkdir()
    assert Crawl(trusted, url, env=trusting).urls == [url]


def test_an_input_wants_a_certificate_that_it_trusts(secure):
    url, trusting = secure
    assert "certificate verify failed" in webgenre("annotate", url, env=DIRECT).stderr
    assert "Ada Roe" in webgenre("annotate", url, env=trusting).stdout


def test_a_missing_file_of_certificates_is_named(secure, tmp_path):
    run = webgenre("annotate", secure[0], env=DIRECT | {"SSL_CERT_FILE": str(tmp_path / "gone.pem")})
    assert f"SSL_CERT_FILE names {tmp_path / 'gone.pem'}" in run.stderr
    assert "Traceback" not in run.stderr
