"""The rules of each game in our own words, as plain data."""

from rules.reference import crusade, klaisus

REFERENCES = {"crusade": crusade.REFERENCE, "klaisus": klaisus.REFERENCE}
