/* Estimates with their 95% intervals. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* All three are NAN where there is nothing to estimate; the ends alone, from a single sample. */
typedef struct {
  double value, low, high;
} MsEstimate;

MsEstimate ms_estimate_none(void);
MsEstimate ms_estimate_exact(double value);
bool ms_estimate_is_known(MsEstimate estimate);

/* Whether the interval leaves out 0. */
bool ms_estimate_is_clear(MsEstimate estimate);

/* The distance from the value to the farther end. */
double ms_estimate_margin(MsEstimate estimate);

/* A share, with Wilson's interval. */
MsEstimate ms_estimate_share(guint hits, guint trials);

/* The change in a share over paired trials, of which some turned into hits and some into misses,
 * with Bonett and Price's interval. */
MsEstimate ms_estimate_share_change(guint gained, guint lost, guint trials);

/* An estimate from its variance and the number of samples behind it, with Student's interval. */
MsEstimate ms_estimate_around(double value, double variance, guint samples);

/* The least of 1, 2 and 5 times a power of ten that divides `span` into at most `parts`. */
double ms_round_step(double span, double parts);
