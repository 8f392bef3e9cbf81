"""Steps that the tests in a browser share."""

from playwright.sync_api import expect


def click_page(tab, text):
    """The click lands on the glass above the text."""
    expect(tab.locator(".frame")).not_to_have_attribute("aria-busy", "true")
    tab.frame_locator("iframe").get_by_text(text).first.click(force=True, position={"x": 8, "y": 8})


def button(tab, name):
    return tab.get_by_role("button", name=name, exact=True)


def link(tab, name):
    return tab.get_by_role("link", name=name, exact=True)


def sign_in(tab, name, password="moths by night"):
    tab.get_by_label("Name").fill(name)
    tab.get_by_label("Password").fill(password)
    button(tab, "Sign in").click()
