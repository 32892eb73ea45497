"""The checks that tests/browser.py runs on exported pages."""
