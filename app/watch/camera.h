/* Which part of the arena is in view. Arena y points up, and pixel y down. */
#pragma once

#include "watch/scene.h"

typedef struct {
  MsPoint low, high;
} MsBounds;

typedef struct {
  MsPoint centre;
  double scale;         /* pixels to an arena unit */
  double width, height; /* of the view, in pixels */
} MsCamera;

/* Holds every unit, and the circles and sectors as far as they lie in the arena. */
MsBounds ms_scene_bounds(const MsScene *scene);

/* Holds what appears near the units during a short fight, so that a loop needs no camera move. */
MsBounds ms_snapshot_bounds(const MsSnapshot *snapshot, guint64 seed, guint64 number);

/* The camera that shows `bounds` in a view of that size, with room for names and bars. From the
 * side, it keeps the ground near the bottom. */
MsCamera ms_camera_fit(MsBounds bounds, bool side_view, double width, double height);

/* Eases towards `goal` for that long, faster when it must widen. Returns false once it is there. */
bool ms_camera_follow(MsCamera *camera, const MsCamera *goal, double seconds);

/* Widens at once, as far as it takes to show a unit that has outrun the easing. */
void ms_camera_hold(MsCamera *camera, const MsScene *scene);

MsPoint ms_camera_to_pixels(const MsCamera *camera, MsPoint at);
MsPoint ms_camera_to_arena(const MsCamera *camera, MsPoint pixel);
