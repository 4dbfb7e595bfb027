#include "balance/statistics.h"

#include <math.h>

static const double Z_95 = 1.959963984540054;

MsEstimate ms_estimate_none(void) {
  return (MsEstimate){NAN, NAN, NAN};
}

MsEstimate ms_estimate_exact(double value) {
  return (MsEstimate){value, value, value};
}

bool ms_estimate_is_known(MsEstimate estimate) {
  return !isnan(estimate.value);
}

bool ms_estimate_is_clear(MsEstimate estimate) {
  return estimate.low > 0 || estimate.high < 0;
}

double ms_estimate_margin(MsEstimate estimate) {
  return MAX(estimate.high - estimate.value, estimate.value - estimate.low);
}

MsEstimate ms_estimate_share(guint hits, guint trials) {
  if (trials == 0)
    return ms_estimate_none();
  double n = trials, share = hits / n, z2 = Z_95 * Z_95;
  double centre = (hits + z2 / 2) / (n + z2);
  double half = Z_95 * sqrt(n * share * (1 - share) + z2 / 4) / (n + z2);
  return (MsEstimate){share, hits == 0 ? 0 : centre - half, hits == trials ? 1 : centre + half};
}

MsEstimate ms_estimate_share_change(guint gained, guint lost, guint trials) {
  if (trials == 0)
    return ms_estimate_none();
  double n = trials + 2.0, up = (gained + 1) / n, down = (lost + 1) / n, centre = up - down;
  double half = Z_95 * sqrt((up + down - centre * centre) / n);
  double value = ((double)gained - lost) / trials;
  return (MsEstimate){value, CLAMP(centre - half, -1, value), CLAMP(centre + half, value, 1)};
}

/* The Cornish-Fisher series, which is within 1% from two degrees of freedom on. */
static double student_95(guint freedom) {
  if (freedom == 1)
    return 12.706;
  double f = freedom;
  return Z_95 + (2.3723 + (2.8225 + (2.5558 + 1.5895 / f) / f) / f) / f;
}

MsEstimate ms_estimate_around(double value, double variance, guint samples) {
  double half = samples < 2 ? NAN : student_95(samples - 1) * sqrt(variance);
  return (MsEstimate){value, value - half, value + half};
}

double ms_round_step(double span, double parts) {
  double least = span / parts;
  if (!(least > 0) || isinf(least))
    return 1;
  double power = pow(10, floor(log10(least))), times = least / power * (1 - 1e-9);
  return power * (times <= 1 ? 1 : times <= 2 ? 2 : times <= 5 ? 5 : 10);
}
