/* What a wary unit makes of the hazards that it has noticed: whether one would hit it where it
 * stands, when to jump or parry, and which way is out. */
#pragma once

#include "sim/world.h"

typedef struct {
  guint facts;      /* among MS_THREAT_FACTS */
  bool fresh;       /* a hazard was noticed at this very tick */
  bool restless;    /* one of them turns */
  double clearance; /* the distance that the unit can move before any of this may change */
} MsThreats;

/* Also wakes the unit for when the answer may change while it stands still. */
MsThreats ms_threats_assess(const MsFight *fight, MsUnit *unit);

/* A noticed hazard that would hit the unit if it stood at `point`, or NULL. */
const MsHazard *ms_threats_cover(const MsFight *fight, const MsUnit *unit, MsPoint point);

/* The nearest point that the unit can walk to and be safe at. Returns false if it finds none. */
bool ms_threats_find_exit(const MsFight *fight, const MsUnit *unit, MsPoint *exit);

/* How far the unit would be from being hit by the rest of a hazard; 0 or less if it would be. */
double ms_threat_clearance(const MsHazard *hazard, int now, MsPoint centre, double radius);

/* The tick at which a hazard that threatens that spot next hits it. */
int ms_threat_impact(const MsHazard *hazard, int now, MsPoint centre, double radius);

/* The nearest way out of those hazards, whether noticed or not. */
bool ms_escape(const MsFight *fight, const MsUnit *unit, const MsHazard *const *hazards,
               guint count, MsPoint *exit);
