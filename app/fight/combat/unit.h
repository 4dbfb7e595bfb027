/* What any fight needs of a unit. A clock embeds it as the first member of a struct of its own. */
#pragma once

#include "fight/data/definitions.h"

/* A set, of which each is 1 << MsSide. */
typedef guint8 MsSides;
enum { MS_BOTH_SIDES = 3 };

/* Plain data, which is moved and copied as bytes. Its skills' timers and its statuses follow the
 * clock's struct in memory: see combat.h. */
typedef struct {
  const MsStats *stats; /* with its modifiers */
  const MsStats *base;  /* as it spawned, without them */
  MsUnitId id;
  MsSide side;
  double hp, mana;
  double alert_hp; /* set by the clock, which is told of each change of hp from or to below this */
  MsLuck luck;     /* of which each of its own draws is made */
  MsTriggers triggers;      /* of its passives and statuses; none once it is dead */
  MsTriggers held_triggers; /* of its statuses alone */
  guint32 n_statuses;
  guint32 n_swings, n_casts; /* so far, which tells each one's draws from the others' */
  MsFineTime born, timed;    /* when it spawned, and up to when its passives have ticked */
  MsFineTime due;            /* when one of its passives or statuses next ticks or ends */
  guint8 blocks;             /* what its statuses keep it from, each as 1 << MsBlockable */
  bool dying;                /* its `death` effects are running */
  bool dead;
  bool gone;       /* it only stands in for one that has left, and has no clock's struct */
  guint32 number;  /* as in MsUnitView */
  guint32 dropper; /* whose MsLoot a monster leaves */
} MsUnit;

/* A unit as a cast or a status remembers it. This stays good after the unit has left the fight. */
typedef struct {
  const MsStats *stats;
  MsUnitId id;
  MsSide side : 8;
  guint32 number : 24;
} MsUnitRef;

/* A status on a unit. */
typedef struct {
  const MsStatus *status;
  double stacks;
  MsFineTime ends, next_tick; /* see ms_fight_timers_now(); MS_FINE_NEVER if it does not */
  MsUnitRef source;           /* who applied it last */
  MsLuck luck;
  guint32 serial;  /* from 1, in the order that the fight's statuses began */
  guint32 ticks;   /* so far */
  guint32 renewed; /* the state's `turn` when its time was last set */
} MsHeldStatus;

/* What a unit has of one of the snapshot's skills. */
typedef struct {
  MsFineTime ready; /* when it has cooled down: see ms_fight_timers_now() */
  gint64 n_used;
} MsSkillTimer;

static inline MsUnitRef ms_unit_ref(const MsUnit *unit) {
  return (MsUnitRef){unit->stats, unit->id, unit->side, unit->number};
}

static inline MsSide ms_other_side(MsSide side) {
  return side ^ 1;
}

/* Test this first, so that a unit with nothing for a trigger pays nothing for it. */
static inline bool ms_unit_has(const MsUnit *unit, MsTrigger trigger) {
  return unit->triggers >> trigger & 1;
}

static inline bool ms_unit_is_blocked(const MsUnit *unit, MsBlockable action) {
  return unit->blocks >> action & 1;
}
