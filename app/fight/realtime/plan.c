#include "fight/realtime/plan-private.h"

#include "fight/realtime/course-choice-private.h"
#include "fight/realtime/movement-private.h"
#include "fight/realtime/thinking-private.h"

/* A unit that waits, or that expects to be hit, thinks again after at most or at least so long. */
enum { LONGEST_WAIT = 30, SHORTEST_REVIEW = 6 };

static MsWish find_wish(const MsRealtime *fight, const MsActor *unit, MsPoint at) {
  const MsStats *stats = unit->core.stats;
  if (unit->mind.state == MS_STATE_RETREAT && unit->body.walking)
    return unit->mind.plan.wish;
  const MsActor *target = ms_actor_focus(fight, unit, at);
  if (!target || !(unit->mind.nearness & MS_HOLDS(SEES_ENEMY)) || unit->core.hp < stats->low_hp ||
      unit->mind.state == MS_STATE_RETREAT)
    return (MsWish){at, MS_LARGEST_NUMBER};
  return ms_actor_wish(unit, ms_actor_at(target, fight->state.now));
}

static void note_held_up(MsRealtime *fight, MsActor *unit) {
  unit->mind.plan.held_since = MIN(unit->mind.plan.held_since, fight->state.now);
  if (unit->core.side == MS_SIDE_PLAYERS)
    fight->state.after_avoiding = fight->state.played;
}

static void adopt(MsRealtime *fight, MsActor *unit, const MsChoice *choice) {
  MsPlan *plan = &unit->mind.plan;
  const MsOption *option = &choice->option;
  int now = fight->state.now, review_at = MS_NEVER;
  plan->course = option->course;
  plan->defence = option->defence;
  plan->danger_until = plan->holds_until = 0;
  if (choice->kind == MS_CHOICE_STAND) {
    int defended = option->defence.window > 0 ? option->defence.impact + 1 : 0;
    plan->holds_until = MAX(MIN(option->held_until, now + LONGEST_WAIT), defended);
  } else if (choice->kind != MS_CHOICE_GO_ON) {
    plan->holds_until = MIN(option->course.arrival, choice->needed_until);
    plan->danger_until = choice->kind == MS_CHOICE_ESCAPE ? plan->holds_until : 0;
    if (plan->holds_until < option->course.arrival)
      review_at = plan->holds_until;
  }
  /* A behaviour that has its own answer to danger is told of every hit to come. */
  if (!ms_actor_can_enter(unit, MS_STATE_DODGE) && choice->threatened_at != MS_NEVER)
    plan->danger_until = review_at = choice->threatened_at + 1;
  if (plan->holds_until > now)
    note_held_up(fight, unit);
  if (option->defence.window > 0)
    review_at = MIN(review_at, option->defence.impact + 1);
  if (option->first_hit != MS_NEVER && ms_plan_is_wary(unit, option->first_hit + 1))
    review_at =
        MIN(review_at, MAX(option->first_hit + 1, MAX(now + SHORTEST_REVIEW, plan->danger_until)));
  ms_plan_review_at(unit, review_at);
}

/* After `hits` have been foreseen on the course that the unit meant to take. */
static void choose(MsThreats *threats, MsActor *unit, const MsCourse *meant, MsForeseenHits *hits,
                   MsWish wish, double speed) {
  unit->mind.plan.worst_harm = ms_max(unit->mind.plan.worst_harm, ms_threats_worst_harm(threats));
  if (meant->length > 0) {
    MsCourse standing = ms_course_standing(threats->at, threats->fight->state.now);
    ms_threats_foresee(threats, &standing, hits);
  }
  MsChoice choice = ms_course_choose(threats, hits, wish, speed);
  adopt(threats->fight, unit, &choice);
}

/* What is left of the course that the unit is on. */
static MsCourse present_course(const MsThreats *threats, double speed, int now) {
  const MsActor *unit = threats->unit;
  MsPoint at = threats->at;
  const MsPlan *plan = &unit->mind.plan;
  if (now < plan->danger_until)
    return ms_course(at, plan->course.to, speed, MAX(now, plan->course.start));
  if (!unit->body.walking)
    return ms_course_standing(at, now);
  return now < plan->holds_until ? ms_course(at, plan->course.to, speed, now)
                                 : ms_wish_course(threats, plan->wish, at, speed, now);
}

void ms_plan_review(MsRealtime *fight, MsActor *unit) {
  MsPlan *plan = &unit->mind.plan;
  int now = fight->state.now;
  plan->review_at = ms_actor_safe_until(unit);
  if (now < plan->review_at && unit->mind.state == MS_STATE_PARRY)
    return;
  MsThreats threats;
  ms_threats_gather(&threats, fight, unit);
  plan->review_at = threats.review_at;
  plan->wary_until = threats.until + 1;
  plan->defence = (MsDefence){0};
  if (threats.count == 0) {
    plan->danger_until = plan->holds_until = 0;
    return;
  }
  double speed = unit->body.speed;
  if (ms_actor_is_rooted(unit)) {
    speed = 0;
    plan->review_at = MIN(plan->review_at, MAX(unit->mind.pattern_at, now + 1));
  }
  MsCourse course = present_course(&threats, speed, now);
  MsForeseenHits hits;
  ms_threats_foresee(&threats, &course, &hits);
  if (hits.count > 0) {
    choose(&threats, unit, &course, &hits, find_wish(fight, unit, threats.at), speed);
  } else if (course.length == 0) {
    plan->danger_until = 0;
  }
}

guint ms_plan_facts(MsActor *unit, int now) {
  const MsPlan *plan = &unit->mind.plan;
  guint facts = 0;
  if (now < plan->danger_until) {
    facts = now >= plan->course.start ? MS_HOLDS(DANGER) : 0;
    ms_actor_wake(unit, facts ? MIN(plan->danger_until, plan->wary_until) : plan->course.start);
  }
  if (plan->defence.window > 0 && now <= plan->defence.impact) {
    int start = MAX(plan->defence.start, unit->mind.action_at);
    if (now < start)
      ms_actor_wake(unit, start);
    else
      facts |= plan->defence.fact;
  }
  return facts;
}

G_GNUC_NO_INLINE static void check_way(MsRealtime *fight, MsActor *unit) {
  MsPlan *plan = &unit->mind.plan;
  MsThreats threats;
  ms_threats_gather(&threats, fight, unit);
  MsWish wish = plan->wish;
  plan->wary_until = threats.until + 1;
  plan->course = ms_wish_course(&threats, wish, threats.at, unit->body.speed, fight->state.now);
  plan->defence = (MsDefence){0};
  plan->danger_until = 0;
  if (unit->mind.facts & MS_THREAT_FACTS)
    ms_actor_wake(unit, fight->state.now + 1);
  MsForeseenHits hits;
  ms_threats_foresee(&threats, &plan->course, &hits);
  if (hits.count == 0)
    return;
  choose(&threats, unit, &plan->course, &hits, wish, unit->body.speed);
  ms_actor_wake(unit, fight->state.now + 1);
}

inline void ms_plan_walk(MsRealtime *fight, MsActor *unit, const MsWish *wish) {
  MsPlan *plan = &unit->mind.plan;
  int now = fight->state.now;
  bool is_new = !unit->body.walking || !ms_same_point(wish->point, unit->body.goal);
  if (unit->core.stats->machine->minds_hazards && is_new && now >= plan->holds_until) {
    /* Read whole, a struct that has just been written by parts would stall the processor. */
    plan->wish = (MsWish){{wish->point.x, wish->point.y}, wish->reach, wish->to_attack};
    if (ms_plan_is_wary(unit, now))
      check_way(fight, unit);
  }
  if (now >= plan->holds_until) {
    ms_body_walk(fight, unit, wish->point);
    return;
  }
  if (now < plan->course.arrival)
    ms_body_walk(fight, unit, plan->course.to);
  else
    ms_body_halt(fight, unit);
  ms_actor_wake(unit, plan->holds_until);
}
