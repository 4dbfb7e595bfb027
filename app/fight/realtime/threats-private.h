/* The hazards that a unit has noticed, and when they would hit it on a course. */
#pragma once

#include "fight/realtime/shots-private.h"

enum {
  MS_FORESIGHT = 60,    /* how many ticks ahead a unit follows a hazard that turns */
  MS_MOST_WEIGHED = 24, /* of more hazards than this, it keeps the nearest in mind */
  MS_MOST_FORESEEN = 32 /* hits on one course */
};

typedef struct {
  const MsHazard *hazard;
  double harm;      /* of one hit; below 0 until it is needed */
  double clearance; /* no shorter walk meets it */
  int first;        /* the tick from which it may hit this unit */
} MsThreat;

typedef struct {
  MsRealtime *fight;
  const MsActor *unit;
  MsPoint at;
  int until;      /* the last tick of any of them, or -1 */
  int review_at;  /* when there is more to know: another is noticed, or one has turned */
  bool some_stay; /* one is an area that does not turn */
  guint count;
  MsThreat items[MS_MOST_WEIGHED];
} MsThreats;

/* Good for the rest of the unit's turn. */
void ms_threats_gather(MsThreats *threats, MsRealtime *fight, const MsActor *unit);

/* The same threats, as seen from the end of a course. */
MsThreats ms_threats_after(const MsThreats *threats, const MsCourse *course);

/* Of one hit, among the threats that have been found to hit on some course. */
double ms_threats_worst_harm(const MsThreats *threats);

typedef struct {
  int tick;
  double harm;
  const MsThreat *threat;
} MsForeseenHit;

/* The soonest first. */
typedef struct {
  guint count;
  MsForeseenHit items[MS_MOST_FORESEEN];
} MsForeseenHits;

/* The harmful hits on a course from threats->at. */
void ms_threats_foresee(MsThreats *threats, const MsCourse *course, MsForeseenHits *hits);

/* The same, but gives up and returns false once the hits that can be neither jumped nor parried
 * come to `most`. */
bool ms_threats_foresee_below(MsThreats *threats, const MsCourse *course, double most,
                              MsForeseenHits *hits);

/* Those of the areas that stay put, on a course that may begin anywhere and at any time. */
void ms_threats_foresee_later(MsThreats *threats, const MsCourse *course, MsForeseenHits *hits);

/* The tick, from `first` on, at which the hazard would hit a body on that course, or MS_NEVER. */
int ms_hazard_impact(const MsHazard *hazard, int first, const MsCourse *course, double radius);
