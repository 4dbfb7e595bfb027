/* Problems that no cell shows by itself. Each check flags cells of one built-in table, and runs
 * again only when someone asks for problems after one of its inputs has changed. */
#include "base/name.h"
#include "base/number.h"
#include "fight/data/vocabulary.h"
#include "model/cell-checks-private.h"
#include "model/document-private.h"
#include "model/game.h"
#include "model/players.h"
#include "model/skill-limits.h"
#include "model/step-links.h"

#include <math.h>

typedef struct {
  GArray *flagged; /* MsProblem */
  guint64 stamp;
} Result;

static void flag(GArray *flagged, MsColumn *column, MsRow row, MsProblemCode code) {
  MsProblem problem = {column, row, code};
  g_array_append_val(flagged, problem);
}

static MsTable *sibling(const MsTable *table, MsTableKind kind) {
  return ms_document_table(table->document, kind);
}

static void check_column(MsColumn *column, GArray *flagged) {
  const MsTable *table = column->table;
  const MsColumnSpec *spec = column->spec;
  if (!spec->needed || (column->n_filled == 0 && spec->default_text && !spec->positive_if) ||
      !ms_document_timing_uses(table->document, spec->timings))
    return;
  g_autoptr(MsQuery) positive =
      spec->positive_if ? ms_query_new(table, spec->positive_if, NULL) : NULL;
  const MsRow *rows = ms_table_rows(table);
  for (guint i = 0, n_rows = ms_table_n_rows(table); i < n_rows; i++) {
    MsValue value = ms_resolved_value(column, rows[i]);
    bool missing = value.kind == MS_VALUE_EMPTY && ms_cell_is_needed(column, rows[i]);
    bool zero = positive && value.kind == MS_VALUE_NUMBER && value.number <= 0 &&
                ms_query_decide(positive, rows[i]) == MS_USE_YES;
    if ((missing || zero) && !ms_resolved_is_abstract(table, rows[i]))
      flag(flagged, column, rows[i], missing ? MS_PROBLEM_MISSING_VALUE : MS_PROBLEM_OUT_OF_RANGE);
  }
}

static void check_needed(const MsTable *table, GArray *flagged) {
  for (guint i = 0; i < table->columns->len; i++)
    check_column(table->columns->pdata[i], flagged);
}

/* A party has no hp, and a breed answers for its own. */
static bool needs_own_hp(const MsColumn *hp, MsRow row) {
  const MsTable *table = hp->table;
  return table->kind != MS_TABLE_PLAYERS ||
         (!ms_player_is_party(table, row) &&
          (ms_cell_is_typed_in_family(hp, row) ||
           ms_resolved_value(ms_table_builtin_column(table, "breed"), row).kind == MS_VALUE_EMPTY));
}

static void check_hp(const MsTable *table, GArray *flagged) {
  MsColumn *column = ms_table_find_column(table, "hp");
  const MsRow *rows = ms_table_rows(table);
  /* Siblings mostly follow each other, and those that inherit share one walk up the family. */
  MsRow source = MS_LOST_PARENT;
  MsValue hp = MS_INVALID;
  for (guint i = 0, n_rows = ms_table_n_rows(table); i < n_rows; i++) {
    bool inherits = ms_resolved_state(column, rows[i]).content == MS_CONTENT_BLANK;
    MsRow next_source = inherits ? ms_resolved_above(column, rows[i]) : rows[i];
    if (next_source != source)
      hp = ms_resolved_value(column, next_source);
    source = next_source;
    if ((hp.kind == MS_VALUE_EMPTY || (hp.kind == MS_VALUE_INT && hp.integer < 1)) &&
        !ms_resolved_is_abstract(table, rows[i]) && ms_row_name(table, rows[i]) &&
        needs_own_hp(column, rows[i]))
      flag(flagged, column, rows[i], MS_PROBLEM_CANNOT_FIGHT);
  }
}

/* NAN when a weight is missing or bad. `flagged` may be NULL. */
static double sum_weights(MsColumn *weights, const MsRow *slots, guint n_slots, GArray *flagged) {
  double sum = 0;
  for (guint i = 0; i < n_slots; i++) {
    MsValue weight = ms_resolved_value(weights, slots[i]);
    sum += weight.kind == MS_VALUE_NUMBER ? weight.number : NAN;
    if (weight.kind == MS_VALUE_EMPTY && flagged)
      flag(flagged, weights, slots[i], MS_PROBLEM_MISSING_VALUE);
  }
  return sum;
}

double ms_check_sum_weights(const MsTable *encounters, MsRow encounter) {
  const MsTable *table = sibling(encounters, MS_TABLE_SLOTS);
  guint n_slots = 0;
  const MsRow *slots = ms_table_owned_rows(table, encounter, &n_slots);
  return ms_number_tidy(sum_weights(ms_table_find_column(table, "weight"), slots, n_slots, NULL));
}

/* Whether some slot's encounter is unknown. Any encounter may be the one that it was meant for. */
static bool has_unowned_slots(const MsTable *slots) {
  const MsResolvedColumn *owners = &slots->roles[MS_ROLE_OWNER]->resolved;
  for (guint i = 0; i < owners->n_chunks; i++)
    for (guint j = 0; owners->chunks[i] && owners->chunks[i]->n_marked && j < MS_CHUNK_ROWS; j++)
      if (owners->chunks[i]->states[j].problem)
        return true;
  return false;
}

/* Of slots that are drawn one at a time. */
static void check_waves(const MsTable *table, const MsRow *slots, guint n_slots, GArray *flagged) {
  MsColumn *waves = ms_table_builtin_column(table, "wave");
  for (guint i = 0; i < n_slots; i++) {
    MsValue wave = ms_resolved_value(waves, slots[i]);
    if (wave.kind == MS_VALUE_INT && wave.integer > 1)
      flag(flagged, waves, slots[i], MS_PROBLEM_IGNORED_VALUE);
  }
}

static void check_encounters(const MsTable *table, GArray *flagged) {
  const MsTable *slots_table = sibling(table, MS_TABLE_SLOTS);
  MsColumn *names = table->roles[MS_ROLE_NAME];
  MsColumn *totals = ms_table_find_column(table, "total");
  MsColumn *weights = ms_table_find_column(slots_table, "weight");
  const MsColumn *picks = ms_table_find_column(table, "pick");
  bool unowned = has_unowned_slots(slots_table);
  for (guint i = 0; i < ms_table_n_rows(table); i++) {
    MsRow row = ms_table_row(table, i);
    guint n_slots = 0;
    const MsRow *slots = ms_table_owned_rows(slots_table, row, &n_slots);
    MsValue pick = ms_resolved_value(picks, row);
    if (n_slots == 0 && !unowned)
      flag(flagged, names, row, MS_PROBLEM_CANNOT_FIGHT);
    if (n_slots == 0 || pick.kind != MS_VALUE_TEXT || !g_str_equal(pick.text, "one"))
      continue;
    check_waves(slots_table, slots, n_slots, flagged);
    double sum = sum_weights(weights, slots, n_slots, flagged);
    MsValue total = ms_resolved_value(totals, row);
    double excess = total.kind == MS_VALUE_NUMBER ? (sum - total.number) / MAX(total.number, 1) : 0;
    if (excess > 1e-9 || (excess < -1e-9 && !unowned))
      flag(flagged, totals, row, MS_PROBLEM_WEIGHT_TOTAL);
    else if (sum == 0 && !unowned)
      flag(flagged, names, row, MS_PROBLEM_CANNOT_FIGHT);
  }
}

/* The passives of the breed that a passive spawns, or NULL. */
static const MsList *passives_spawned(const MsTable *table, MsRow passive) {
  MsValue kind = ms_resolved_value(ms_table_find_column(table, "kind"), passive);
  if (kind.kind != MS_VALUE_TEXT || kind.index != MS_PASSIVE_SPAWN_ON_DEATH)
    return NULL;
  MsValue breed = ms_resolved_value(ms_table_find_column(table, "breed"), passive);
  MsValue count = ms_resolved_value(ms_table_find_column(table, "count"), passive);
  if (breed.kind != MS_VALUE_TEXT || count.kind != MS_VALUE_INT || count.integer < 1)
    return NULL;
  MsValue passives = ms_resolved_value(
      ms_table_find_column(sibling(table, MS_TABLE_BREEDS), "passives"), breed.index);
  return passives.kind == MS_VALUE_LIST ? passives.list : NULL;
}

static void check_spawning(const MsTable *table, GArray *flagged) {
  enum { UNSEEN, OPEN, CLOSED };
  typedef struct {
    MsRow passive;
    const MsList *next;
    guint n_followed;
  } Visit;
  g_autofree guint8 *marks = g_malloc0(table->row_limit + 1);
  g_autofree Visit *path = g_new(Visit, ms_table_n_rows(table) + 1);
  for (guint i = 0; i < ms_table_n_rows(table); i++) {
    guint depth = 0;
    MsRow next = ms_table_row(table, i);
    do {
      if (next != MS_NO_ROW && marks[next] == OPEN)
        flag(flagged, ms_table_find_column(table, "breed"), next, MS_PROBLEM_SPAWN_CYCLE);
      if (next != MS_NO_ROW && marks[next] == UNSEEN) {
        marks[next] = OPEN;
        path[depth++] = (Visit){next, passives_spawned(table, next), 0};
      }
      next = MS_NO_ROW;
      Visit *last = depth > 0 ? &path[depth - 1] : NULL;
      if (last && last->next && last->n_followed < last->next->length)
        next = ms_resolved_find_row(table, last->next->items[last->n_followed++]);
      else if (last)
        marks[path[--depth].passive] = CLOSED;
    } while (depth > 0);
  }
}

static void check_steps(const MsTable *table, GArray *flagged) {
  const MsTable *patterns = sibling(table, MS_TABLE_PATTERNS);
  const MsColumn *times = ms_table_find_column(table, "time");
  for (guint p = 0; p < ms_table_n_rows(patterns); p++) {
    guint n_steps = 0;
    const MsRow *steps = ms_table_owned_rows(table, ms_table_row(patterns, p), &n_steps);
    for (guint i = 0; i < n_steps; i++) {
      gint64 target = 0;
      if (!ms_step_target(table, steps, i, &target))
        continue;
      double own = 0;
      double theirs = 0;
      if (target < 0 || target >= i ||
          (ms_value_get_number(ms_resolved_value(times, steps[i]), &own) &&
           ms_value_get_number(ms_resolved_value(times, steps[target]), &theirs) && theirs > own))
        flag(flagged, ms_table_find_column(table, "index"), steps[i], MS_PROBLEM_OUT_OF_RANGE);
    }
  }
}

/* One bit for each state. "any" and "back" come after the states, and a bad cell could be any. */
static guint state_bits(const MsColumn *column, MsRow row) {
  MsValue state = ms_resolved_value(column, row);
  return state.kind == MS_VALUE_TEXT ? 1U << state.index : G_MAXUINT;
}

static void check_states(const MsTable *table, GArray *flagged) {
  const MsTable *behaviours = sibling(table, MS_TABLE_BEHAVIOURS);
  MsColumn *from = ms_table_find_column(table, "from");
  const MsColumn *to = ms_table_find_column(table, "to");
  for (guint b = 0; b < ms_table_n_rows(behaviours); b++) {
    MsRow behaviour = ms_table_row(behaviours, b);
    guint n_rows = 0;
    const MsRow *rows = ms_table_owned_rows(table, behaviour, &n_rows);
    guint reached = state_bits(ms_table_find_column(behaviours, "start"), behaviour) |
                    1U << MS_STATE_DIE | 1U << MS_N_STATES;
    for (guint before = 0; before != reached;) {
      before = reached;
      for (guint i = 0; i < n_rows; i++)
        if (reached & state_bits(from, rows[i]))
          reached |= state_bits(to, rows[i]);
    }
    for (guint i = 0; i < n_rows; i++) {
      if (reached & state_bits(from, rows[i]))
        continue;
      flag(flagged, from, rows[i], MS_PROBLEM_UNREACHABLE_STATE);
      reached |= state_bits(from, rows[i]);
    }
  }
}

static void check_cells(const MsTable *table, GArray *flagged) {
  ms_cells_check(table->document, flagged);
}

/* NAN unless the cell has a number that is the same in every hit. */
static double fixed_number(const MsColumn *column, MsRow row) {
  double number = 0;
  if (!ms_value_get_number(ms_resolved_value(column, row), &number))
    return NAN;
  for (MsSource at = ms_cell_source(column, row); at.formula;
       at = ms_cell_source_above(column, at.holder)) {
    if (ms_formula_rolls(at.formula))
      return NAN;
    if (!ms_formula_uses_inherited(at.formula) || at.holder == MS_NO_ROW)
      break;
  }
  return number;
}

static void check_negative_hits(const MsTable *table, GArray *flagged) {
  MsColumn *damages = ms_table_find_column(table, "damage");
  MsColumn *scales = ms_table_find_column(table, "scale");
  for (guint i = 0; i < ms_table_n_rows(table); i++) {
    MsRow row = ms_table_row(table, i);
    double damage = fixed_number(damages, row), scale = fixed_number(scales, row);
    if (damage <= 0 && scale <= 0 && damage + scale < 0 && !ms_resolved_is_abstract(table, row))
      flag(flagged, damage < 0 ? damages : scales, row, MS_PROBLEM_NEGATIVE_HITS);
  }
}

static void add_listed_skills(GHashTable *listed, const MsTable *units) {
  const MsColumn *skills = ms_table_builtin_column(units, "skills");
  for (guint i = 0; skills->n_filled > 0 && i < ms_table_n_rows(units); i++) {
    MsRow row = ms_table_row(units, i);
    MsValue list = ms_cell_text(skills, row) ? ms_resolved_value(skills, row) : MS_EMPTY;
    for (guint item = 0; list.kind == MS_VALUE_LIST && item < list.list->length; item++)
      g_hash_table_add(listed, (char *)list.list->items[item]);
  }
}

static bool is_typed(const MsTable *skills, const char *column, MsRow row) {
  return ms_cell_is_typed_in_family(ms_table_builtin_column(skills, column), row);
}

static double most_mana(const MsTable *units) {
  const MsColumn *column = ms_table_builtin_column(units, "mana");
  double most = 0, mana = 0;
  for (guint i = 0; column->n_filled > 0 && i < ms_table_n_rows(units); i++)
    if (ms_value_get_number(ms_resolved_value(column, ms_table_row(units, i)), &mana))
      most = MAX(most, mana);
  return most;
}

/* A `when` that asks for a status may be ended by the skill's own effects. */
static bool may_end_its_condition(const MsTable *skills, MsRow row) {
  const MsFormula *when = ms_cell_source(ms_table_builtin_column(skills, "when"), row).formula;
  guint count = 0;
  const MsMention *mentions = when ? ms_formula_mentions(when, &count) : NULL;
  for (guint i = 0; i < count; i++)
    if (mentions[i].kind == MS_MENTION_STATUS)
      return is_typed(skills, "effects", row);
  return false;
}

static MsSkillLimits read_limits(const MsTable *skills, MsRow row, double mana) {
  return (MsSkillLimits){
      .is_attack = ms_resolved_choice(skills, "deals", row) == MS_DEALS_DAMAGE,
      .has_limit = is_typed(skills, "cost", row) || is_typed(skills, "uses", row) ||
                   is_typed(skills, "when", row) || is_typed(skills, "effects", row),
      .may_end_condition = may_end_its_condition(skills, row),
      .uses = fixed_number(ms_table_builtin_column(skills, "uses"), row),
      .cost = fixed_number(ms_table_builtin_column(skills, "cost"), row),
      .mana = mana,
  };
}

/* A pattern's step paces its skill, so only one that a unit lists counts. */
static void check_cooldowns(const MsTable *table, GArray *flagged) {
  if (!ms_document_timing_uses(table->document, MS_IN_REAL_TIME))
    return;
  g_autoptr(GHashTable) listed = g_hash_table_new(ms_name_hash, ms_name_equal);
  add_listed_skills(listed, sibling(table, MS_TABLE_BREEDS));
  add_listed_skills(listed, sibling(table, MS_TABLE_PLAYERS));
  if (g_hash_table_size(listed) == 0)
    return;
  double mana =
      fmax(most_mana(sibling(table, MS_TABLE_BREEDS)), most_mana(sibling(table, MS_TABLE_PLAYERS)));
  for (guint i = 0; i < ms_table_n_rows(table); i++) {
    MsRow row = ms_table_row(table, i);
    const char *name = ms_row_name(table, row);
    if (name && g_hash_table_contains(listed, name) && !is_typed(table, "cooldown", row) &&
        ms_skill_repeats_at_once(read_limits(table, row, mana)))
      flag(flagged, ms_table_builtin_column(table, "cooldown"), row, MS_PROBLEM_NO_COOLDOWN);
  }
}

typedef struct {
  MsTableKind table;
  const char *column; /* NULL for all of them */
} Input;

/* The first input's table is the one checked. */
static const struct {
  void (*run)(const MsTable *table, GArray *flagged);
  Input inputs[10];
  guint n_inputs;
} CHECKS[] = {
    {check_hp, {{MS_TABLE_BREEDS, "hp"}, {MS_TABLE_BREEDS, "name"}}, 2},
    {check_hp, {{MS_TABLE_PLAYERS}}, 1},
    {check_encounters,
     {{MS_TABLE_ENCOUNTERS},
      {MS_TABLE_SLOTS, "encounter"},
      {MS_TABLE_SLOTS, "weight"},
      {MS_TABLE_SLOTS, "wave"}},
     4},
    {check_spawning, {{MS_TABLE_PASSIVES}, {MS_TABLE_BREEDS, "passives"}}, 2},
    {check_cells,
     {{MS_TABLE_RULES},
      {MS_TABLE_BREEDS},
      {MS_TABLE_PLAYERS},
      {MS_TABLE_SKILLS},
      {MS_TABLE_PASSIVES},
      {MS_TABLE_STATUSES},
      {MS_TABLE_EFFECTS},
      {MS_TABLE_PATTERNS},
      {MS_TABLE_GAME},
      {MS_TABLE_EXPORTS}},
     10},
    {ms_drops_check,
     {{MS_TABLE_DROPS},
      {MS_TABLE_BREEDS, "name"},
      {MS_TABLE_BREEDS, "parent"},
      {MS_TABLE_BREEDS, "abstract"}},
     4},
    {check_negative_hits, {{MS_TABLE_SKILLS}}, 1},
    {check_cooldowns,
     {{MS_TABLE_SKILLS},
      {MS_TABLE_BREEDS, "skills"},
      {MS_TABLE_BREEDS, "mana"},
      {MS_TABLE_PLAYERS},
      {MS_TABLE_GAME}},
     5},
    {check_steps, {{MS_TABLE_STEPS}}, 1},
    {check_states, {{MS_TABLE_TRANSITIONS}, {MS_TABLE_BEHAVIOURS}}, 2},
};

struct MsChecks {
  guint64 ran_at;
  Result needed[MS_TABLE_USER], results[G_N_ELEMENTS(CHECKS)], findings;
};

/* Whether the result is out of date; if so, its problems are cleared from their cells. */
static bool clear_if_stale(Result *result, guint64 stamp) {
  if (result->stamp == stamp)
    return false;
  result->stamp = stamp;
  if (!result->flagged)
    result->flagged = g_array_new(FALSE, FALSE, sizeof(MsProblem));
  for (guint i = 0; i < result->flagged->len; i++) {
    const MsProblem *old = &g_array_index(result->flagged, MsProblem, i);
    if (ms_resolved_state(old->column, old->row).flag == old->code)
      ms_resolved_flag(old->column, old->row, MS_PROBLEM_NONE);
  }
  g_array_set_size(result->flagged, 0);
  return true;
}

static void mark_cells(const Result *result) {
  for (guint i = 0; i < result->flagged->len; i++) {
    const MsProblem *problem = &g_array_index(result->flagged, MsProblem, i);
    ms_resolved_flag(problem->column, problem->row, problem->code);
  }
}

static guint64 last_change(MsDocument *document, const Input *inputs, guint n_inputs) {
  guint64 last = 0;
  for (const Input *input = inputs; input < inputs + n_inputs; input++) {
    const MsTable *table = ms_document_table(document, input->table);
    guint64 at = input->column ? ms_table_find_column(table, input->column)->resolved.changed_at
                               : table->resolved.changed_at;
    last = MAX(last, at);
  }
  return last;
}

void ms_checks_run(MsDocument *document) {
  ms_document_refresh(document);
  if (!document->resolved.checks)
    document->resolved.checks = g_new0(MsChecks, 1);
  MsChecks *checks = document->resolved.checks;
  if (checks->ran_at == document->resolved.refreshes)
    return;
  checks->ran_at = document->resolved.refreshes;

  for (MsTableKind kind = 0; kind < MS_TABLE_USER; kind++) {
    if (clear_if_stale(&checks->needed[kind],
                       last_change(document, (Input[]){{kind}, {MS_TABLE_GAME}}, 2))) {
      check_needed(ms_document_table(document, kind), checks->needed[kind].flagged);
      mark_cells(&checks->needed[kind]);
    }
  }
  for (guint i = 0; i < G_N_ELEMENTS(CHECKS); i++) {
    Result *result = &checks->results[i];
    guint64 changed_at = last_change(document, CHECKS[i].inputs, CHECKS[i].n_inputs);
    if (clear_if_stale(result, changed_at + document->picture_files_revision)) {
      CHECKS[i].run(ms_document_table(document, CHECKS[i].inputs[0].table), result->flagged);
      mark_cells(result);
    }
  }
  clear_if_stale(&checks->findings, checks->findings.stamp + 1);
  ms_findings_flag(document, checks->findings.flagged);
  mark_cells(&checks->findings);
}

void ms_checks_forget_findings(MsChecks *checks) {
  if (checks)
    checks->ran_at = 0;
}

void ms_checks_free(MsChecks *checks) {
  for (guint i = 0; i < G_N_ELEMENTS(checks->needed); i++)
    g_array_unref(checks->needed[i].flagged);
  for (guint i = 0; i < G_N_ELEMENTS(checks->results); i++)
    g_array_unref(checks->results[i].flagged);
  g_array_unref(checks->findings.flagged);
  g_free(checks);
}
