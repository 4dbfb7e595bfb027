/* The state that every fight has. Nothing in this folder knows a position or a time: see clock.h.
 *
 * Units are added and removed only by the functions of spawn.h, which a clock calls between
 * actions, so a pointer to a unit lasts until then. */
#pragma once

#include "base/number.h"
#include "fight/combat/clock.h"
#include "fight/combat/memo.h"
#include "fight/data/dice.h"

/* Keeps the code that calls such a function out of the way of a batch's fights. */
#define MS_SELDOM __attribute__((cold))

/* The units of one side, in the order they came, each fight->unit_size bytes long. The dead stay
 * until ms_spawn_settle(). The members, who come first on the players' side, stay for good. */
typedef struct {
  char *first, *end;
  guint length, n_living, room;
} MsSideUnits;

/* What has been done to one side so far. */
typedef struct {
  guint64 n_hits;  /* with the misses */
  guint64 n_harms; /* those that took hit points */
  double healed;
} MsSideTally;

/* The plain part of the state, which a checkpoint copies whole. */
typedef struct {
  MsLuck luck;
  MsFightDice dice;
  /* The clock may clear these two. A death or a spawn changes both sides. */
  MsSides changed;   /* those on which hp, mana or a status has */
  bool effects_ran;  /* an effect has done more than to adjust a hit */
  bool more_to_come; /* a slot or a wave has monsters yet to bring */
  MsUnitId next_id;
  guint n_members_living;
  guint32 n_statuses;         /* begun so far */
  guint32 turn;               /* set by a clock of turns: a number for the one being taken */
  guint wave;                 /* the index of the present one */
  guint n_arriving;           /* in MsFight.arriving */
  MsFineTime elapsed;         /* set by the clock: the time, or the round from 1 */
  MsFineTime due[MS_N_SIDES]; /* at the latest, the least of the units' */
  MsSideTally tallies[MS_N_SIDES];
  MsSideTally half_time; /* set by the clock: the monsters', once half of the time limit is over */
  MsOutcome outcome;
} MsCombatState;

/* How far a run has got. It outlasts each fight's state, and is all zeroes in a single fight. */
typedef struct {
  MsLuck luck;
  guint stage;
  gint64 n_of_stage, n_fought; /* the fights that are over */
  bool between;                /* the last has been won, and the next has not begun */
  int first_tick;              /* of the present fight, as the run counts them */
  MsOutcome before;            /* of all the fights before it */
} MsRunState;

/* What a member of the party brings into the next fight of a run. Its uses follow it in memory. */
typedef struct {
  double hp, mana, exp; /* the first two are infinite for all that it can have */
  gint64 level;
  gint64 n_used[]; /* by skill */
} MsCarriedMember;

/* Who and what is behind a change. */
typedef struct {
  MsUnit *unit;
  const MsDef *what;   /* its skill, passive or status; NULL for a basic attack */
  const MsDef *effect; /* may be NULL */
} MsCause;

/* A unit that comes in at the next ms_spawn_settle(). */
typedef struct {
  const MsStats *breed;
  MsLuck luck;
  MsSide side;
  MsUnitId parent; /* on that side, or MS_NO_UNIT */
  const MsDef *what;
} MsPendingSpawn;

/* A slot whose monsters come one after another. */
typedef struct {
  const MsSlot *slot;
  MsLuck luck;
  gint64 n_come, count;
  MsFineTime next;
} MsArrivingSlot;

/* For how long any unit has had one status. */
typedef struct {
  MsFineTime total, since;
  gint64 n_bearers;
} MsStatusUptime;

/* An array that only ever grows, for the work of one action. */
typedef struct {
  gpointer items;
  guint length, room;
} MsWorkList;

typedef struct MsSkillOption MsSkillOption;
typedef struct MsIndividuals MsIndividuals;

/* A clock embeds it as the first member of a struct of its own. */
struct MsFight {
  MsSideUnits sides[MS_N_SIDES];
  gsize unit_size;
  const MsClock *clock;
  MsSnapshot *snapshot; /* in a run, its present stage's */
  MsListener *listener;
  MsCombatState state;
  gsize timers_offset, statuses_offset; /* from the start of a unit */
  guint n_members;
  bool fractions, real_time;
  MsTriggers hit_triggers; /* MS_VARIES_HITS, if the rules of every hit do */

  /* More of the state, of a size that the snapshot sets. */
  double *figures;
  double *spawned_before; /* in a run: MS_FIGURE_SPAWNED as the present fight began */
  MsStatusUptime *uptimes;
  MsArrivingSlot *arriving;
  MsRunState run;
  char *carried; /* MsCarriedMember; NULL unless it is a run */
  gsize carried_size;
  guint figure_starts[MS_N_FIGURES + 1];
  double *losses[MS_N_DEF_KINDS][MS_N_SIDES]; /* in `figures`: what each has taken from a side */

  /* These mean nothing between two actions. */
  GArray *pending;                   /* MsPendingSpawn */
  MsWorkList named;                  /* the results of rows of `rules`, in the hits under way */
  MsWorkList targets, spare_targets; /* MsTarget; the second for a `cast` effect */
  MsWorkList modifiers;
  MsSkillOption *options; /* for one choice of a skill */
  guint options_room;
  guint depth;     /* of effects that have set each other off */
  guint n_effects; /* that the outermost of them has led to */
  bool casting;    /* a `cast` effect is at work, and so no other may be */
  bool estimating; /* every draw in a rule comes out in the middle, and counts as none */
  MsPool *scratch; /* for one run of a formula, one draw or one search */

  MsIndividuals *individuals;
  MsMemo memo;
  GError *error;
};

/* `unit_size` is that of the clock's unit, with whatever follows it. */
void ms_combat_init(MsFight *fight, const MsSnapshot *snapshot, const MsClock *clock,
                    gsize unit_size);
void ms_combat_clear(MsFight *fight);

/* Leaves a fight with no units, in which nothing has happened. */
void ms_combat_reset(MsFight *fight, MsLuck luck);

/* The same for the next fight of a run, whose figures add to those so far. */
void ms_combat_begin_fight(MsFight *fight, MsLuck luck);

MsMemberLevels ms_combat_member_levels(const MsFight *fight);

/* Call after playing. If the fight has ended, this tells the listener, so call it then only once.
 */
void ms_combat_update_outcome(MsFight *fight);

/* Goes through a side's units, the dead among them, as pointers to Type. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type and a declared name cannot have them. */
#define MS_FOR_UNITS(Type, unit, fight, side)                                                      \
  for (Type *unit = (Type *)(fight)->sides[side].first,                                            \
            *unit##_end = (Type *)(fight)->sides[side].end;                                        \
       unit < unit##_end; unit = (Type *)((char *)unit + (fight)->unit_size))
/* NOLINTEND(bugprone-macro-parentheses) */

static inline MsUnit *ms_fight_unit(const MsFight *fight, MsSide side, guint index) {
  return (MsUnit *)(fight->sides[side].first + index * fight->unit_size);
}

static inline void ms_fight_set_side_length(MsFight *fight, MsSide side, guint length) {
  fight->sides[side].length = length;
  fight->sides[side].end = (char *)ms_fight_unit(fight, side, length);
}

/* NULL if that unit is not on that side, or has been removed. */
MsUnit *ms_fight_find_unit(const MsFight *fight, MsSide side, MsUnitId id);

/* The unit that `ref` remembers or, if it has left, `stand_in` made into a dead one like it. */
MsUnit *ms_fight_recall(const MsFight *fight, MsUnitRef ref, MsUnit *stand_in);

/* Members come in first. */
static inline bool ms_fight_is_member(const MsFight *fight, MsUnitId id) {
  return id < fight->n_members;
}

static inline double *ms_fight_figure(const MsFight *fight, MsFightFigure figure) {
  return fight->figures + fight->figure_starts[figure];
}

static inline MsCarriedMember *ms_fight_carried(const MsFight *fight, MsUnitId member) {
  return (MsCarriedMember *)(fight->carried + member * fight->carried_size);
}

static inline MsSkillTimer *ms_unit_timer(const MsFight *fight, const MsUnit *unit,
                                          const MsSkill *skill) {
  return (MsSkillTimer *)((const char *)unit + fight->timers_offset) + skill->def.index;
}

/* Its n_statuses, oldest first. */
static inline MsHeldStatus *ms_unit_statuses(const MsFight *fight, const MsUnit *unit) {
  return (MsHeldStatus *)((const char *)unit + fight->statuses_offset);
}

/* What cooldowns and statuses count from. In real time their timers hold moments. In turns they
 * hold the time left, which the clock counts down. */
static inline MsFineTime ms_fight_timers_now(const MsFight *fight) {
  return fight->real_time ? fight->state.elapsed : 0;
}

/* The square of the distance between two units. */
static inline double ms_fight_gap(const MsFight *fight, const MsUnit *one, const MsUnit *other) {
  if (!fight->clock->places || one == other)
    return 0;
  return one->gone || other->gone ? INFINITY : fight->clock->places->measure(fight, one, other);
}

static inline bool ms_fight_within(const MsFight *fight, const MsUnit *one, const MsUnit *other,
                                   double radius) {
  return radius == INFINITY || ms_fight_gap(fight, one, other) <= ms_ring(radius);
}

/* Hit points, mana or stacks as the game counts them: whole, unless it has `fractions`. */
static inline double ms_fight_round(const MsFight *fight, double points) {
  bool is_whole = fabs(points) >= MS_LARGEST_WHOLE || points == (double)(gint64)points;
  return fight->fractions || is_whole ? points : ms_number_round(points);
}

MS_SELDOM void ms_work_list_grow(MsWorkList *list, gsize item_size);

/* Room for one more item, which moves the others. */
#define MS_WORK_LIST_ADD(list, Type)                                                               \
  (G_UNLIKELY((list)->length == (list)->room) ? ms_work_list_grow((list), sizeof(Type)) : (void)0, \
   (Type *)(list)->items + (list)->length++)

static inline bool ms_fight_is_on(const MsFight *fight) {
  return fight->state.outcome.result == MS_RESULT_RUNNING;
}

/* Whether no monster lives, and none is yet to come. */
static inline bool ms_fight_monsters_are_down(const MsFight *fight) {
  return fight->sides[MS_SIDE_MONSTERS].n_living == 0 && !fight->state.more_to_come &&
         fight->pending->len == 0;
}

/* Ends the fight, unless it is over. */
void ms_fight_end(MsFight *fight, MsResult result);

/* Ends it without a result: for the reason in fight->error, or for the one given. */
MS_SELDOM void ms_fight_fail(MsFight *fight);
MS_SELDOM void ms_fight_refuse(MsFight *fight, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Room for the weights of one draw, until fight->scratch is next used. */
double *ms_fight_weights(MsFight *fight, guint count);

/* Tells the listener, who must exist. Fills in what concerns `unit` and `other`, which may be
 * NULL. */
MS_SELDOM void ms_fight_tell(const MsFight *fight, const MsUnit *unit, const MsUnitRef *other,
                             MsEvent *event);

/* The same, for an event that has a cause. */
MS_SELDOM void ms_fight_tell_change(const MsFight *fight, const MsUnit *unit, const MsCause *cause,
                                    MsEvent *event);
