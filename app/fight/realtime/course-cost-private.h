/* What a course is likely to cost a unit, in hit points: the hits that it can neither jump nor
 * parry, the blows of the enemies that it comes near, and the time that it loses. It is below 0 for
 * one that only gains ground on pursuers. */
#pragma once

#include "fight/realtime/threats-private.h"

enum { MS_MOST_NEIGHBOURS = 8 };

/* An enemy whose basic attack is to be kept out of. */
typedef struct {
  MsPoint at;
  double ring, harm;
} MsNeighbour;

/* The enemies that come for a unit which outranges them. Ground gained on them puts off their
 * blows. */
typedef struct {
  MsPoint pull;                 /* what a step of 1 along each axis costs */
  double most_saved, most_lost; /* by going to the edge of its range, or into theirs */
} MsPursuit;

typedef struct {
  MsThreats *threats;
  MsWish wish;
  double speed;
  int start;        /* the first tick at which the unit can set out */
  int spare;        /* ticks that cost it nothing, as it waits for its next attack anyway */
  int waited;       /* ticks for which hazards have held it up already */
  double tick_cost; /* what the fight takes from it for each tick that it lasts longer */
  MsPursuit pursuit;
  guint n_neighbours;
  MsNeighbour neighbours[MS_MOST_NEIGHBOURS];
} MsCosts;

void ms_costs_init(MsCosts *costs, MsThreats *threats, MsWish wish, double speed, int start);

/* The straight course from `from` to where the wish is met. */
MsCourse ms_wish_course(const MsThreats *threats, MsWish wish, MsPoint from, double speed,
                        int start);

typedef struct {
  MsCourse course;
  bool is_escape; /* the unit may jump on the way, and otherwise only at its end */
  double cost;
  double cost_of_blows, cost_of_going_on; /* parts of it */
  double ticks_to_wish;                   /* from its end */
  int first_hit;                          /* that it would take, or MS_NEVER */
  int held_until;                         /* when an area no longer bars the way on from its end */
  MsDefence defence;                      /* the first that it needs */
} MsOption;

/* An option for that course, with the part of its cost that holds whatever hits it. */
MsOption ms_costs_begin(const MsCosts *costs, MsCourse course);

/* Adds the rest, for the hits foreseen on it. */
void ms_costs_finish(const MsCosts *costs, MsOption *option, const MsForeseenHits *hits);

/* What it costs to be kept from its wish for so many ticks. */
double ms_costs_of_delay(const MsCosts *costs, double ticks);

/* What it costs to stand until `tick` before going on. */
double ms_costs_of_waiting(const MsCosts *costs, int tick);
