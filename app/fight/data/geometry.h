/* Points as vectors. Only operations that IEEE 754 rounds exactly are used, so that results are the
 * same on every machine. */
#pragma once

#include "fight/data/event.h"

#include <math.h>

/* Distances within this of a limit count as reaching it, so that a walk of exactly 8 at a speed of
 * 4 takes exactly 2 seconds. */
#define MS_SLACK 1e-7

/* Unlike GLib's CLAMP(), these compile without a branch. */
static inline double ms_max(double a, double b) {
  return a > b ? a : b;
}

static inline double ms_clamp(double value, double low, double high) {
  return ms_max(MIN(value, high), low);
}

static inline MsPoint ms_add(MsPoint a, MsPoint b) {
  return (MsPoint){a.x + b.x, a.y + b.y};
}

static inline MsPoint ms_subtract(MsPoint a, MsPoint b) {
  return (MsPoint){a.x - b.x, a.y - b.y};
}

static inline MsPoint ms_scale(MsPoint a, double factor) {
  return (MsPoint){a.x * factor, a.y * factor};
}

static inline MsPoint ms_along(MsPoint from, MsPoint direction, double amount) {
  return ms_add(from, ms_scale(direction, amount));
}

static inline double ms_dot(MsPoint a, MsPoint b) {
  return a.x * b.x + a.y * b.y;
}

/* Positive when `b` lies to the left of `a`. */
static inline double ms_cross(MsPoint a, MsPoint b) {
  return a.x * b.y - a.y * b.x;
}

static inline double ms_square(MsPoint a) {
  return ms_dot(a, a);
}

static inline double ms_length(MsPoint a) {
  return sqrt(ms_square(a));
}

static inline bool ms_same_point(MsPoint a, MsPoint b) {
  return !islessgreater(a.x, b.x) && !islessgreater(a.y, b.y);
}

/* Of length 1; along +x when the two points are the same. */
static inline MsPoint ms_direction(MsPoint from, MsPoint to) {
  MsPoint way = ms_subtract(to, from);
  double length = ms_length(way);
  return length > MS_SLACK ? ms_scale(way, 1 / length) : (MsPoint){1, 0};
}

/* Turns `a` by the angle that `turn`, of length 1, makes with +x. */
static inline MsPoint ms_rotate(MsPoint a, MsPoint turn) {
  return (MsPoint){a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x};
}

/* `point` as seen from `at`, with `heading` along +x. */
static inline MsPoint ms_localize(MsPoint at, MsPoint heading, MsPoint point) {
  MsPoint offset = ms_subtract(point, at);
  return (MsPoint){ms_dot(heading, offset), ms_cross(heading, offset)};
}

/* The square that a squared distance must not pass to be within `radius`. */
static inline double ms_ring(double radius) {
  return (radius + MS_SLACK) * (radius + MS_SLACK);
}

/* How long a point at `offset`, moving by `velocity`, takes to come within the ring. */
static inline double ms_time_to_touch(MsPoint offset, MsPoint velocity, double ring) {
  double beyond = ms_square(offset) - ring, closing = -ms_dot(offset, velocity);
  double inward = closing * closing - ms_square(velocity) * beyond;
  if (beyond <= 0)
    return 0;
  return closing > 0 && inward >= 0 ? beyond / (closing + sqrt(inward)) : INFINITY;
}

/* The cosine and sine of an angle. */
MsPoint ms_heading(double degrees);
