"""This package plays fights by itself: for the forecast, the tuner and the sample sessions."""

USUAL_FIGHTS = 1000
