#pragma once

/* pow(), from the basic operations alone, so that every machine gives the same bits. A result that
 * a double can hold, such as 3^20 or 27^(1/3), comes out exact. NaN when there is no real result.
 */
double ms_power(double base, double exponent);
