/* The state of a fight in real time, for the files that play it.
 *
 * Nothing is stepped that need not be. Bodies and shots move in straight legs, as origin + velocity
 * x age. Timers are absolute ticks. Each unit and hazard sleeps until its `wake`: the first tick at
 * which anything that it depends on may differ. Two rules keep that exact:
 *
 *   - Whoever changes what a unit depends on wakes it, no later than the change matters.
 *   - Waking early changes nothing. tests/fight/skipping.c wakes everything at every tick to check.
 *
 * Within a tick everyone is where the tick found them: a move that is begun now shows in the next.
 * Units are added and removed only between ticks, so pointers to them last for a tick. */
#pragma once

#include "fight/combat/hit.h"
#include "fight/realtime/actor-private.h"
#include "fight/realtime/realtime.h"

/* A walking unit corrects its course at every tick that is a multiple of this. */
enum { MS_STEER_TICKS = 12 };

typedef struct {
  int wake;
  int armed, until; /* the first and last ticks at which it can hit */
  int noticed;      /* from when all who were there at its cast know of it; never if no threat */
  int calm_until;   /* it touches nobody before then, whichever way they walk */
  int turn_at;      /* when a homing shot next turns */
  const MsSkill *skill;
  MsSkillKind kind; /* direct, whatever the skill is, for the fallen and for a shot at its caster */
  MsPoint at, heading;
  int since;  /* the tick at which a projectile is at `at` */
  bool spent; /* a projectile that was jumped over flies on harmlessly */
  guint32 id;
  MsUnitRef caster;
  MsUnitId target;    /* of a direct skill, or that a shot homes on; else MS_NO_UNIT */
  bool is_free;       /* cast by an effect */
  const MsStep *step; /* NULL for a skill that is not in a pattern */
  MsLuck luck, cast_luck;
} MsHazard;

/* A lingering area has touched a unit. */
typedef struct {
  guint64 key;     /* the area's id, and then the unit's */
  MsFineTime next; /* when it may hit that unit again */
  int until;       /* the area's */
} MsContact;

/* In the order cast. Those past their `until` are dropped from time to time. */
typedef struct {
  MsHazard *items;
  guint *live; /* the places of all that may yet touch someone */
  guint length, n_live, room;
  guint tidy_length; /* past which they are next dropped; never more than the room */
  int wake;
  bool calm_is_over; /* an enemy has come, or is faster than ever */
  GArray *contacts;  /* MsContact, by key */
} MsHazards;

/* A skill of that side whose `when` has been found, in that tick, to hold for nobody. */
typedef struct {
  const MsSkill *skill;
  MsSide side;
  int tick;
} MsNeedlessSkill;

enum { MS_N_NEEDLESS_SKILLS = 4 };

/* The plain part of the state, which a checkpoint copies whole. */
typedef struct {
  int now;             /* the tick being played, or last played */
  int played;          /* the number of ticks */
  int next;            /* the first tick at which anything wakes */
  int sense_at;        /* the earliest of the monsters', and of the ends of the players' legs */
  MsDueTicks monsters; /* unless they have been stirred since */
  bool monsters_stirred;
  bool regroup; /* units have come or gone since the players last looked for their nearest enemy */
  bool moved[MS_N_SIDES]; /* one of that side has changed course in this tick */
  bool needs_settling;    /* a unit has died in this tick */
  bool players_changed;   /* one of that side has died, come or come back */
  bool replanned;         /* a unit has had its speed or its blocks changed by another's doing */
  bool reshaped;          /* or its rings, its size or its place */
  bool auras_crossed;     /* a unit is `in_other_auras` */
  MsSides minded[MS_N_SIDES]; /* by any unit of that side so far */
  int upkeep_at;              /* the next tick at which a status, an aura or an arrival is due */
  int arrival_at;             /* the tick before the next monster of this wave comes */
  bool died_in_a_tie;         /* see ms_ties_note_death() */
  MsSide first_side;          /* within each tick */
  guint32 n_hazards, n_drops;
  MsNeedlessSkill needless[MS_N_NEEDLESS_SKILLS]; /* by the remainder of the skill's index */

  /* Where monsters start is drawn with dice of its own. Turning a whole fight round changes
   * nothing, so directions count as luck only once something depends on them. */
  MsFightDice distances, directions;
  bool direction_matters;

  MsPoint drop_at; /* of the last ms_fight_drop() */
  MsControls controls;
  int after_avoiding; /* the tick after a player last dodged a hazard or stopped short of one */
} MsRealtimeState;

/* What the order of the sides does to fights that have no other luck. */
typedef enum { MS_ORDER_UNTRIED, MS_ORDER_CHANGES_NOTHING, MS_ORDER_CHANGES_RESULT } MsOrderEffect;

typedef struct {
  MsFight core;
  MsRealtimeState state;
  MsHazards hazards[MS_N_SIDES];     /* by the side whose enemies they touch */
  GArray *free_casts;                /* MsHazard; they join those at the end of the tick */
  bool polls_auras;                  /* it has an aura whose edge is no ring */
  guint facts_of_steps;              /* those that a unit may change by going on with its state */
  gsize spots_offset, timers_offset; /* from the start of an MsActor */
  MsOrderEffect order_effect;
} MsRealtime;

/* Goes through a side's units, the dead among them. */
#define MS_FOR_ACTORS(unit, fight, side) MS_FOR_UNITS (MsActor, unit, &(fight)->core, side)

static inline MsActor *ms_realtime_actor(const MsRealtime *fight, MsSide side, guint index) {
  return (MsActor *)ms_fight_unit(&fight->core, side, index);
}

static inline MsActor *ms_realtime_player(const MsRealtime *fight, guint index) {
  return ms_realtime_actor(fight, MS_SIDE_PLAYERS, index);
}

/* Where each step of the unit's pattern fell. */
static inline MsPoint *ms_actor_spots(const MsRealtime *fight, const MsActor *unit) {
  return (MsPoint *)((const char *)unit + fight->spots_offset);
}

/* When each of the snapshot's patterns is next ready for the unit. */
static inline MsFineTime *ms_actor_timers(const MsRealtime *fight, const MsActor *unit) {
  return (MsFineTime *)((const char *)unit + fight->timers_offset);
}

/* A tick passes over the monsters while none is due. Call this with anything that may wake one,
 * other than its own turn. */
static inline void ms_monsters_stir(MsRealtime *fight) {
  fight->state.monsters_stirred = true;
}

/* Call when a unit of that side appears somewhere, or passes its top speed. */
static inline void ms_hazards_end_calm(MsRealtime *fight, MsSide side) {
  fight->hazards[ms_other_side(side)].calm_is_over = fight->state.moved[side] = true;
}

static inline int ms_next_steer(int now) {
  return (int)((guint)now / MS_STEER_TICKS + 1) * MS_STEER_TICKS;
}
