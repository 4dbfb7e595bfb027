#include "fight/data/geometry.h"

/* libm's sine and cosine differ in the last bit between versions and processors, so these are
 * Taylor series, which within 45 degrees of an axis are good to 1e-13. */
MsPoint ms_heading(double degrees) {
  static const MsPoint AXES[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  gint64 quarter = (gint64)(degrees * (1.0 / 90) + copysign(0.5, degrees));
  double x = (degrees - 90 * (double)quarter) * (G_PI / 180), s = x * x, s2 = s * s, s4 = s2 * s2;
  /* Summed in pairs, which a processor works out side by side. */
  double cosine =
      (1 - s * (1.0 / 2)) + s2 * (1.0 / 24 - s * (1.0 / 720)) +
      s4 * ((1.0 / 40320 - s * (1.0 / 3628800)) + s2 * (1.0 / 479001600 - s * (1.0 / 87178291200)));
  double sine = (1 - s * (1.0 / 6)) + s2 * (1.0 / 120 - s * (1.0 / 5040)) +
                s4 * ((1.0 / 362880 - s * (1.0 / 39916800)) + s2 * (1.0 / 6227020800));
  return ms_rotate((MsPoint){cosine, x * sine}, AXES[quarter & 3]);
}
