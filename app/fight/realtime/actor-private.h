/* A unit in real time: what any fight needs of it, its body, and its mind. */
#pragma once

#include "fight/combat/unit.h"
#include "fight/realtime/course-private.h"

/* Straight motion. At tick `end` the body is put at `to`, and plans its next leg. */
typedef struct {
  MsPoint from, velocity, to;
  int since, end;
} MsLeg;

/* From the side: a body in the air. */
typedef struct {
  bool flying;
  int since;
  double height, rise; /* at `since` */
} MsFlight;

/* Where it is, and how it moves. */
typedef struct {
  MsLeg leg;
  MsPoint goal;
  double speed;     /* 0 while a status blocks its moving */
  double top_speed; /* so far */
  double radius;    /* follows a modifier only between ticks */
  MsPoint shove;    /* by which it has been pushed in this tick, which also shows only then */
  bool walking, climbing;
  const MsWall *wall; /* the one that it stands against or climbs */
  MsFlight flight;
} MsActorBody;

/* Where a unit would like to be: within `reach` of `point`. */
typedef struct {
  MsPoint point;
  double reach;
  bool to_attack;
} MsWish;

/* A jump or a parry that a unit means to make. */
typedef struct {
  guint fact; /* can_jump or can_parry */
  int window; /* 0 for none */
  int start, impact;
} MsDefence;

/* What a unit has decided to do about the hazards that it knows of. */
typedef struct {
  int review_at;
  int wary_until;    /* all those hazards are gone by then */
  int danger_until;  /* the fact holds from the start of the course up to then */
  int holds_until;   /* a chase or a retreat gives way to the course up to then */
  int held_since;    /* as if hazards had held it up from then on, or MS_NEVER */
  double worst_harm; /* of one hit, among the hazards that it has weighed */
  MsDefence defence;
  MsCourse course;
  MsWish wish; /* of its last chase or retreat */
} MsPlan;

/* Whom a unit goes for, if that is not simply the nearest enemy. */
typedef enum { MS_FOCUS_NONE, MS_FOCUS_ENEMY, MS_FOCUS_ALLY } MsFocusKind;

typedef struct {
  MsFocusKind kind;
  MsUnitId id;
  double reach; /* of the skill that it means to use on an ally */
} MsFocus;

#define MS_UNSETTLED G_MAXUINT

/* What it knows, and what it is doing. */
typedef struct {
  MsState state;
  guint facts;   /* as it last found them */
  guint settled; /* the facts, of those that the exits mention, with which none of them matched */
  guint32 stack; /* the states pushed, four bits each */
  const MsStateExits *exits; /* of its state */

  double gap;          /* the least MsEnemyPair.gap among its enemies */
  guint rings_inside;  /* how many of its own rings hold that enemy */
  guint nearness;      /* those of the facts sees_enemy and in_range that hold */
  bool crossed;        /* a player's: one of its pairs has crossed a ring in this tick */
  bool in_other_auras; /* it has crossed a ring of an enemy that has some */

  /* See thinking-private.h. */
  int think_at;
  MsSides minded; /* those whose changes its rules could read */
  MsFocus focus;

  int born;
  int walked, entered; /* ticks spent in `move` before its present state, and when that began */
  int done_at, attack_at, skill_at, action_at;
  MsFineTime next_attack; /* which falls in the tick attack_at */
  int cast_after;         /* it begins all of a tick's casts at once */
  int steer_at;           /* when it next reconsiders a retreat */
  MsPoint fled;           /* the direction in which it last retreated; (0, 0) before that */

  const MsPattern *pattern;
  guint n_fired;                         /* of its steps */
  MsFineTime pattern_start, pattern_end; /* the end is known once every step has fired */
  int pattern_at;                        /* the tick of its next step, or of its end */
  guint32 n_patterns;                    /* begun so far */

  MsPlan plan;
} MsActorMind;

/* How near one monster and one unit of the players' side are. */
typedef struct {
  /* The squared distance, as last measured; infinite once the player is dead. It is on the right
   * side of every ring of both units, and is good for nothing else. */
  double gap;
  double inner, outer; /* the nearest rings, of either unit, below and above that */
} MsEnemyPair;

/* The earliest `wake` and `sense_at` among some monsters. */
typedef struct {
  int wake, sense_at;
} MsDueTicks;

/* In memory, its spots and timers follow the pairs. See ms_actor_spots(). */
typedef struct {
  MsUnit core;
  int wake;
  int alarm;        /* awake before then, it has nothing to decide, and goes on with its state */
  int sense_at;     /* a monster's: when its leg ends, or it may next cross a ring */
  MsDueTicks group; /* in the first monster of each group: see tick.c */
  guint pair_index; /* a player's: its place in each monster's pairs */
  MsActorBody body;
  MsActorMind mind;
  MsEnemyPair pairs[]; /* a monster's: one for each unit of the players' side */
} MsActor;

static inline const MsEnemyPair *ms_actor_pair(const MsActor *unit, const MsActor *enemy) {
  return unit->core.side == MS_SIDE_MONSTERS ? &unit->pairs[enemy->pair_index]
                                             : &enemy->pairs[unit->pair_index];
}

static inline MsPoint ms_actor_at(const MsActor *unit, int tick) {
  const MsLeg *leg = &unit->body.leg;
  return ms_along(leg->from, leg->velocity, tick - leg->since);
}

/* The first tick after its last jump or parry. */
static inline int ms_actor_safe_until(const MsActor *unit) {
  return unit->mind.action_at - unit->core.stats->action_delay;
}

/* How long its jump or its parry lasts; 0 if it has none, or a status keeps it from that. */
static inline int ms_actor_jump(const MsActor *unit) {
  return ms_unit_is_blocked(&unit->core, MS_BLOCK_MOVE) ? 0 : unit->core.stats->jump;
}

static inline int ms_actor_parry(const MsActor *unit) {
  return ms_unit_is_blocked(&unit->core, MS_BLOCK_ATTACK) ? 0 : unit->core.stats->parry;
}

static inline double ms_actor_free_speed(const MsActor *unit) {
  return ms_unit_is_blocked(&unit->core, MS_BLOCK_MOVE) ? 0 : unit->core.stats->speed;
}

/* Whether its pattern keeps it from moving, attacking and using skills. */
static inline bool ms_actor_is_rooted(const MsActor *unit) {
  return unit->mind.pattern && !unit->mind.pattern->moves;
}

static inline bool ms_actor_may_attack(const MsActor *unit) {
  return !ms_actor_is_rooted(unit) && !ms_unit_is_blocked(&unit->core, MS_BLOCK_ATTACK);
}

static inline bool ms_actor_attack_is_ready(const MsActor *unit, int now) {
  return now >= unit->mind.attack_at && ms_actor_may_attack(unit);
}

/* Whether areas and projectiles touch it. One that comes back to life is safe for that tick. */
static inline bool ms_actor_is_exposed(const MsActor *unit, int now) {
  return unit->core.hp > 0 && unit->mind.born <= now;
}

static inline bool ms_actor_can_enter(const MsActor *unit, MsState state) {
  return unit->core.stats->machine->states >> state & 1;
}

/* For a state's next step, such as a swing or a correction of its course. */
static inline void ms_actor_resume(MsActor *unit, int tick) {
  unit->wake = MIN(unit->wake, tick);
}

/* For anything that may change its facts or its mind. */
static inline void ms_actor_wake(MsActor *unit, int tick) {
  ms_actor_resume(unit, tick);
  unit->alarm = MIN(unit->alarm, tick);
}
