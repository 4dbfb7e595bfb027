#include "fight/realtime/areas-private.h"

#include "fight/data/shapes.h"
#include "fight/realtime/hazards-private.h"

/* A turning area is tried at least this far along its way each time, so it may miss a body that it
 * would only have grazed by less. */
#define LEAST_SWEEP 0.01
enum { MOST_TRIES_A_TURN = 3600 };

static MsPoint heading_at(const MsHazard *area, double tick) {
  return ms_rotate(area->heading, ms_heading(area->skill->spin * (tick - area->armed)));
}

MsPoint ms_hazard_heading(const MsHazard *hazard, int tick) {
  return ms_hazard_spins(hazard) && tick > hazard->armed ? heading_at(hazard, tick)
                                                         : hazard->heading;
}

double ms_area_clearance(const MsHazard *area, MsPoint heading, MsPoint centre, double radius) {
  MsPoint point = area->skill->shape == MS_SHAPE_CIRCLE ? ms_subtract(centre, area->at)
                                                        : ms_localize(area->at, heading, centre);
  return ms_shape_distance(area->skill, point) - radius - MS_SLACK;
}

/* How far, in a tick, a point that far from the anchor moves as the area sees it. */
static double sweep_speed(const MsSkill *skill, double distance) {
  return skill->changes_heading ? fabs(skill->spin) * (G_PI / 180) * distance : 0;
}

double ms_area_sweep_speed(const MsHazard *area, MsPoint point) {
  return area->skill->changes_heading
             ? sweep_speed(area->skill, ms_length(ms_subtract(point, area->at)))
             : 0;
}

int ms_area_first_touch(const MsHazard *area, int first, int last, MsPoint centre, double radius) {
  const MsSkill *skill = area->skill;
  if (!skill->changes_heading)
    return first <= last && ms_area_clearance(area, area->heading, centre, radius) <= 0 ? first
                                                                                        : MS_NEVER;
  double distance = ms_length(ms_subtract(centre, area->at));
  if (first > last || distance > skill->extent + radius + MS_SLACK)
    return MS_NEVER;
  double slowness = 1 / (sweep_speed(skill, distance) + MS_SLACK), turn = 360 / fabs(skill->spin);
  double least = ms_max(LEAST_SWEEP * slowness, turn / MOST_TRIES_A_TURN);
  double tick = ms_max(first - 1 + MIN(least, 0.5), area->armed), end = MIN(last, tick + turn);
  while (true) {
    double clearance = ms_area_clearance(area, heading_at(area, tick), centre, radius);
    if (clearance <= 0)
      return (int)ceil(tick);
    if (tick >= end || tick + clearance * slowness > end)
      return MS_NEVER;
    tick = MIN(tick + ms_max(clearance * slowness, least), end);
  }
}

static guint64 contact_key(const MsHazard *area, const MsActor *unit) {
  return (guint64)area->id << 32 | unit->core.id;
}

/* The place that the contact has, or would have. */
static guint place_of_contact(const GArray *contacts, guint64 key) {
  guint low = 0, high = contacts->len;
  while (low < high) {
    guint middle = (low + high) / 2;
    if (g_array_index(contacts, MsContact, middle).key < key)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static MsContact *find_contact(const GArray *contacts, guint64 key) {
  guint place = place_of_contact(contacts, key);
  bool found = place < contacts->len && g_array_index(contacts, MsContact, place).key == key;
  return found ? &g_array_index(contacts, MsContact, place) : NULL;
}

int ms_area_ready_for(const MsHazards *hazards, const MsHazard *area, const MsActor *unit) {
  const MsContact *contact = find_contact(hazards->contacts, contact_key(area, unit));
  return contact ? ms_timer_tick(contact->next) : area->armed;
}

void ms_contacts_prune(MsHazards *hazards, int now) {
  MsContact *contacts = (MsContact *)hazards->contacts->data;
  guint kept = 0;
  for (guint i = 0; i < hazards->contacts->len; i++)
    if (!ms_timer_is_due(contacts[i].next, now - 1) && contacts[i].until >= now)
      contacts[kept++] = contacts[i];
  if (kept < hazards->contacts->len)
    g_array_set_size(hazards->contacts, kept);
}

/* Lands the hits that are due on a unit that the area touches. Returns the tick of the next. */
static int hit_in_area(MsRealtime *fight, const MsHazard *area, GArray *contacts, MsActor *unit) {
  int now = fight->state.now;
  const MsSkill *skill = area->skill;
  guint64 key = contact_key(area, unit);
  MsContact *known = find_contact(contacts, key);
  MsFineTime start = area->armed * MS_FINE_TICK, end = start + MAX(skill->lasts, 1);
  MsFineTime next = known ? ms_timer_start(known->next, now) : now * MS_FINE_TICK;
  /* Its last tick also takes the hits that would round to the one after. */
  while (next < end && (ms_timer_is_due(next, now) || now == area->until) && unit->core.hp > 0 &&
         ms_fight_is_on(&fight->core)) {
    ms_hazard_touch(fight, area, unit, (guint64)(next - start));
    next += skill->interval;
  }
  if (known)
    known->next = next;
  else if (now < area->until)
    g_array_insert_vals(contacts, place_of_contact(contacts, key),
                        &(MsContact){key, next, area->until}, 1);
  return next < end ? MIN(ms_timer_tick(next), area->until) : MS_NEVER;
}

/* The first tick at which the area may hit the unit again, if that keeps its course. */
static int try_area_on(MsRealtime *fight, const MsHazard *area, MsPoint heading, GArray *contacts,
                       MsActor *unit) {
  int now = fight->state.now;
  MsPoint at = ms_actor_at(unit, now);
  double radius = unit->body.radius;
  double clearance = ms_area_clearance(area, heading, at, radius);
  double sweep = sweep_speed(area->skill, area->skill->extent + radius);
  if (clearance <= 0 ||
      (clearance <= sweep && ms_area_first_touch(area, now, now, at, radius) == now))
    return hit_in_area(fight, area, contacts, unit);
  /* Until it is touched, it gets no farther from the anchor than its clearance allows. */
  if (sweep > 0)
    sweep = MIN(sweep, ms_area_sweep_speed(area, at) + sweep_speed(area->skill, clearance));
  MsPoint drift = unit->body.leg.velocity;
  double closing = sweep + fabs(drift.x) + fabs(drift.y) + MS_SLACK;
  return now + (int)ms_clamp(clearance / closing, 1, MS_LONGEST_TIME);
}

void ms_area_play(MsRealtime *fight, MsHazard *area, MsSide side) {
  int now = fight->state.now, wake = MS_NEVER;
  MsPoint heading = ms_hazard_heading(area, now);
  MS_FOR_ACTORS (enemy, fight, ms_other_side(side)) {
    if (!ms_actor_is_exposed(enemy, now))
      continue;
    int next = try_area_on(fight, area, heading, fight->hazards[side].contacts, enemy);
    wake = MIN(wake, next);
  }
  area->wake = wake <= area->until && now < area->until ? wake : MS_NEVER;
}
