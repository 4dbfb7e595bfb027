#include "fight/realtime/course-cost-private.h"

#include "fight/realtime/side-view-movement-private.h"

/* A hit that would kill counts this many times the hit points that it takes. */
#define FATAL 4.0
/* A jump or a parry leaves a unit open to the next hit, and counts this share of the worst so far.
 */
#define DEFENCE_RISK 0.1
/* One that lasts half as long as another that would do also leaves it open to what it has not yet
 * noticed, and counts this share more. */
#define SHORT_DEFENCE_RISK 0.5
/* The share of its enemies' basic attacks that a unit expects to take, until it has learnt better
 * over about this many ticks. */
#define FIRST_GUESS 0.5
#define LEARNING_TICKS 180
/* The share of its losses that it puts down to time, and not to being where it can attack. */
#define SHARE_OF_TIME 0.5
/* It expects to keep this share of the ground that it gains on a pursuer. */
#define LEAD_KEPT 0.5
/* Where nothing else hurts it, a unit would give this much time to avoid the worst hit in sight. */
#define PATIENCE_TICKS (10 * MS_TICKS_PER_SECOND)
/* Held up for longer than the first, it minds hits ever less. After the second on top of that, a
 * wait of that length is worth all its hit points. */
#define STALEMATE_TICKS (5 * MS_TICKS_PER_SECOND)
#define DESPAIR_TICKS (40.0 * MS_TICKS_PER_SECOND)
/* Even a tick that costs no attack counts this much of one, so that a shorter way is better. */
#define IDLE_TICK 0.1
/* A unit keeps this far outside an enemy's range, and minds those within a walk of this long. */
#define BERTH 0.1
#define NEIGHBOURHOOD_TICKS 60

static void add_neighbour(MsCosts *costs, MsNeighbour neighbour) {
  if (costs->n_neighbours < MS_MOST_NEIGHBOURS) {
    costs->neighbours[costs->n_neighbours++] = neighbour;
    return;
  }
  MsNeighbour *weakest = costs->neighbours;
  for (guint i = 1; i < MS_MOST_NEIGHBOURS; i++)
    weakest = costs->neighbours[i].harm < weakest->harm ? &costs->neighbours[i] : weakest;
  if (neighbour.harm > weakest->harm)
    *weakest = neighbour;
}

/* For an enemy at `offset` whose basic attacks take `rate` in a tick. */
static void add_pursuer(MsPursuit *pursuit, const MsActor *enemy, MsPoint offset, double rate,
                        double own_range) {
  double distance = ms_length(offset) + MS_SLACK, range = enemy->core.stats->range;
  double worth = LEAD_KEPT * rate / enemy->body.speed;
  pursuit->pull = ms_along(pursuit->pull, offset, worth / distance);
  pursuit->most_saved += worth * (own_range - ms_clamp(distance, range, own_range));
  pursuit->most_lost += worth * ms_max(distance - range, 0);
}

/* Lists the neighbours and the pursuers, and returns what all enemies' basic attacks could take in
 * a tick. */
static double survey_enemies(MsCosts *costs) {
  MsRealtime *fight = costs->threats->fight;
  const MsActor *unit = costs->threats->unit;
  const MsStats *stats = NULL;
  double rate = 0, harm = 0, own_rate = 0;
  MS_FOR_ACTORS (enemy, fight, ms_other_side(unit->core.side)) {
    if (enemy->core.hp == 0 || !ms_actor_can_enter(enemy, MS_STATE_ATTACK))
      continue;
    if (enemy->core.stats != stats) {
      stats = enemy->core.stats;
      harm = ms_hit_expect(&fight->core, &enemy->core, NULL, (MsUnit *)&unit->core);
      own_rate = harm * MS_FINE_TICK / (double)stats->cooldown;
    }
    MsPoint at = ms_actor_at(enemy, fight->state.now);
    MsPoint offset = ms_subtract(at, costs->threats->at);
    double gap = ms_square(offset);
    if (gap <= stats->range_ring || (gap <= stats->sight_ring && stats->speed > 0))
      rate += own_rate;
    if (enemy->body.speed > 0 && stats->range < unit->core.stats->range &&
        gap <= MIN(stats->sight_ring, unit->core.stats->range_ring))
      add_pursuer(&costs->pursuit, enemy, offset, own_rate, unit->core.stats->range);
    /* One whose range it is in already will soon have it there again, wherever it goes. */
    bool unavoidable = ms_same_point(at, costs->wish.point) && stats->range >= costs->wish.reach;
    double ring = ms_ring(stats->range + BERTH);
    if (!unavoidable && gap > ring &&
        gap <= ms_ring(stats->range + costs->speed * NEIGHBOURHOOD_TICKS))
      add_neighbour(costs, (MsNeighbour){at, ring, harm});
  }
  return rate;
}

/* How much of the fight so far the unit has spent attacking. One that has little chance to attack
 * pays more for each tick of it. */
static double ticks_of_use(const MsActor *unit, int now) {
  double age = now - unit->mind.born;
  double attacking = unit->core.n_swings * (double)unit->core.stats->cooldown / MS_FINE_TICK;
  return attacking > 0 ? ms_clamp(attacking, age / 4, age) : age;
}

void ms_costs_init(MsCosts *costs, MsThreats *threats, MsWish wish, double speed, int start) {
  const MsActor *unit = threats->unit;
  const MsRealtime *fight = threats->fight;
  int now = fight->state.now, held_since = unit->mind.plan.held_since;
  costs->threats = threats;
  costs->wish = wish;
  costs->speed = speed;
  costs->start = start;
  costs->spare = wish.to_attack ? MAX(unit->mind.attack_at - now, 0) : 0;
  costs->waited = MAX(now - held_since, 0);
  costs->pursuit = (MsPursuit){0};
  costs->n_neighbours = 0;
  double lost = SHARE_OF_TIME * (unit->core.stats->hp - unit->core.hp);
  double despair = MAX(costs->waited - STALEMATE_TICKS, 0) * (1 / (DESPAIR_TICKS * DESPAIR_TICKS));
  double guess = survey_enemies(costs) * FIRST_GUESS * LEARNING_TICKS;
  costs->tick_cost = (lost + guess) / (ticks_of_use(unit, now) + LEARNING_TICKS) +
                     ms_threats_worst_harm(threats) / PATIENCE_TICKS + despair * unit->core.hp;
}

MsCourse ms_wish_course(const MsThreats *threats, MsWish wish, MsPoint from, double speed,
                        int start) {
  MsPoint way = ms_subtract(wish.point, from);
  if (threats->fight->core.snapshot->arena.side_view)
    way.y = 0;
  if (ms_square(way) <= ms_ring(wish.reach))
    return ms_course_standing(from, start);
  /* It walks whole ticks, and the last may take it into a hazard that ends just within reach. */
  double distance = ms_length(way), length = distance - wish.reach;
  if (speed > 0)
    length = MIN(ceil(length / speed - MS_SLACK) * speed, distance);
  return ms_course(from, ms_along(from, way, length / distance), speed, start);
}

double ms_costs_of_delay(const MsCosts *costs, double ticks) {
  return costs->tick_cost * (ms_max(ticks - costs->spare, 0) + IDLE_TICK * ticks);
}

/* The longer a unit has waited, the longer it expects the wait to go on. */
double ms_costs_of_waiting(const MsCosts *costs, int tick) {
  return costs->tick_cost * (tick - costs->start) * (1 + 2.0 * costs->waited / PATIENCE_TICKS);
}

static double cost_of_neighbours(const MsCosts *costs, const MsCourse *course) {
  MsPoint way = ms_subtract(course->to, course->from);
  const MsPursuit *pursuit = &costs->pursuit;
  double cost = ms_clamp(ms_dot(way, pursuit->pull), -pursuit->most_saved, pursuit->most_lost);
  double square = ms_square(way);
  for (guint i = 0; i < costs->n_neighbours; i++) {
    const MsNeighbour *enemy = &costs->neighbours[i];
    MsPoint offset = ms_subtract(enemy->at, course->from);
    double along = ms_dot(offset, way), beyond = ms_square(offset) - enemy->ring;
    bool ends_near = beyond - 2 * along + square <= 0;
    bool passes_near = along > 0 && along < square && beyond * square <= along * along;
    cost += ends_near || passes_near ? enemy->harm : 0;
  }
  return cost;
}

static double ticks_to_wish(const MsCosts *costs, MsPoint from) {
  double square = ms_square(ms_subtract(costs->wish.point, from));
  if (square <= ms_ring(costs->wish.reach) || costs->speed <= 0)
    return 0;
  return (sqrt(square) - costs->wish.reach) / costs->speed;
}

MsOption ms_costs_begin(const MsCosts *costs, MsCourse course) {
  MsOption option = {course, .first_hit = MS_NEVER, .held_until = course.arrival};
  option.ticks_to_wish = ticks_to_wish(costs, course.to);
  option.cost_of_blows = cost_of_neighbours(costs, &course);
  option.cost = ms_costs_of_delay(costs, course.arrival - course.start + option.ticks_to_wish) +
                option.cost_of_blows;
  return option;
}

/* How long the unit's jump or parry lasts, or 0 if that is of no use against the skill. */
static int window_against(const MsActor *unit, guint fact, const MsSkill *skill) {
  if (!(unit->core.stats->machine->facts & fact))
    return 0;
  return fact == MS_HOLDS(CAN_JUMP) ? skill->jumpable * ms_actor_jump(unit)
                                    : skill->parryable * ms_actor_parry(unit);
}

static bool covers(const MsDefence *defence, const MsForeseenHit *hit) {
  const MsSkill *skill = hit->threat->hazard->skill;
  return hit->tick < defence->start + defence->window &&
         (defence->fact == MS_HOLDS(CAN_JUMP) ? skill->jumpable : skill->parryable);
}

/* The harm that a defence saves, or 0 if it leaves the unit unable to meet a worse hit. */
static double harm_saved(const MsActor *unit, const MsDefence *defence, const MsForeseenHit *hit,
                         const MsForeseenHit *end) {
  int able = defence->start + defence->window + unit->core.stats->action_delay;
  double saved = 0, forgone = 0;
  for (; hit < end && hit->tick < able; hit++) {
    const MsSkill *skill = hit->threat->hazard->skill;
    if (covers(defence, hit))
      saved += hit->harm;
    else if (window_against(unit, MS_HOLDS(CAN_JUMP), skill) +
                 window_against(unit, MS_HOLDS(CAN_PARRY), skill) >
             0)
      forgone = ms_max(forgone, hit->harm);
  }
  return forgone > saved ? 0 : saved;
}

/* The ticks by which a defence puts off the unit's next attack, or else its walk. */
static int ticks_lost_to(const MsCosts *costs, const MsDefence *defence, const MsOption *option) {
  const MsActor *unit = costs->threats->unit;
  if (option->ticks_to_wish > 0)
    return defence->start + defence->window - costs->start;
  int attack = MAX(unit->mind.attack_at, option->course.arrival);
  int period = MAX(ms_timer_tick(unit->core.stats->cooldown), 1);
  if (attack < defence->start)
    attack += (defence->start - attack + period - 1) / period * period;
  return MAX(defence->start + defence->window - attack, 0);
}

typedef struct {
  MsDefence defence; /* with a window of 0 if none helps */
  double cost;
} Answer;

/* The jump or parry, from `able` on, that gains most against the first of those hits. The hit falls
 * in the middle of its window, or at its start if that covers more. */
static Answer answer_hit(const MsCosts *costs, const MsOption *option, int able,
                         const MsForeseenHit *hit, const MsForeseenHit *end, double stake) {
  const MsActor *unit = costs->threats->unit;
  const MsSkill *skill = hit->threat->hazard->skill;
  int parry = window_against(unit, MS_HOLDS(CAN_PARRY), skill);
  int jump = window_against(unit, MS_HOLDS(CAN_JUMP), skill);
  Answer best = {0};
  double most = 0;
  for (guint i = 0; i < 4; i++) {
    guint fact = i < 2 ? MS_HOLDS(CAN_PARRY) : MS_HOLDS(CAN_JUMP);
    int window = i < 2 ? parry : jump;
    int first =
        fact == MS_HOLDS(CAN_JUMP) && option->is_escape ? able : MAX(able, option->course.arrival);
    if (fact == MS_HOLDS(CAN_JUMP))
      first = MAX(first, ms_side_landing(unit));
    if (window == 0 || first > hit->tick || (i % 2 && hit + 1 == end))
      continue;
    MsDefence defence = {fact, window, MAX(hit->tick - (i % 2 ? 1 : window / 2), first), hit->tick};
    double saved = harm_saved(unit, &defence, hit, end);
    if (i % 2 && saved <= hit->harm)
      continue;
    double risk = DEFENCE_RISK + SHORT_DEFENCE_RISK * (MAX(parry, jump) - window) / window;
    double cost = costs->tick_cost * ticks_lost_to(costs, &defence, option) +
                  risk * unit->mind.plan.worst_harm;
    if (saved * stake - cost > most) {
      most = saved * stake - cost;
      best = (Answer){defence, cost};
    }
  }
  return best;
}

static double cost_of_hits(const MsCosts *costs, MsOption *option, const MsForeseenHits *hits) {
  const MsActor *unit = costs->threats->unit;
  const MsStats *stats = unit->core.stats;
  int able = MAX(unit->mind.action_at, costs->start);
  MsDefence last = {0};
  if (unit->mind.state == MS_STATE_JUMP)
    last = (MsDefence){MS_HOLDS(CAN_JUMP), stats->jump, ms_actor_safe_until(unit) - stats->jump};
  double harm = 0, cost = 0, hp = unit->core.hp;
  for (const MsForeseenHit *hit = hits->items, *end = hit + hits->count; hit < end; hit++) {
    if (covers(&last, hit))
      continue;
    Answer answer = {0};
    if (stats->jump + stats->parry > 0 && able <= hit->tick)
      answer = answer_hit(costs, option, able, hit, end, harm + hit->harm >= hp ? FATAL : 1);
    if (answer.defence.window > 0) {
      last = answer.defence;
      option->defence = option->defence.window == 0 ? last : option->defence;
      able = last.start + last.window + stats->action_delay;
      cost += answer.cost;
    } else {
      option->first_hit = MIN(option->first_hit, hit->tick);
      harm += hit->harm;
    }
  }
  return cost + (harm >= hp ? FATAL * harm : harm);
}

/* From the end of the course, the unit crosses the areas in its way or waits for them to go. */
static double cost_of_going_on(const MsCosts *costs, MsOption *option) {
  const MsCourse *course = &option->course;
  MsCourse next =
      ms_wish_course(costs->threats, costs->wish, course->to, costs->speed, course->arrival);
  MsForeseenHits hits;
  ms_threats_foresee_later(costs->threats, &next, &hits);
  double harm = 0;
  for (guint i = 0; i < hits.count; i++) {
    harm += hits.items[i].harm;
    option->held_until = MAX(option->held_until, hits.items[i].threat->hazard->until + 1);
  }
  double wait = ms_costs_of_waiting(costs, costs->start + option->held_until - course->arrival);
  return MIN(harm, wait);
}

void ms_costs_finish(const MsCosts *costs, MsOption *option, const MsForeseenHits *hits) {
  if (option->ticks_to_wish > 0 && costs->threats->some_stay)
    option->cost += option->cost_of_going_on = cost_of_going_on(costs, option);
  if (hits->count > 0)
    option->cost += cost_of_hits(costs, option, hits);
}
