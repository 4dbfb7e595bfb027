#include "model/cell-checks-private.h"
#include "model/drops.h"
#include "model/players.h"

#include <glib/gi18n.h>

enum { MAX_MEMBERS = 32 };

typedef MsProblemCode (*CheckFunc)(MsCellCheck *check);

typedef struct {
  CheckFunc run;   /* NULL for a column that has no check */
  bool sees_empty; /* else it is given only cells that have a value */
} Check;

void ms_explanation_clear(MsExplanation *explanation) {
  g_free(explanation->message);
  g_free(explanation->suggestion);
  g_free(explanation->corrected);
  g_free(explanation->stat);
  *explanation = (MsExplanation){0};
}

MsProblemCode ms_check_fail(const MsCellCheck *check, MsProblemCode code, const char *format, ...) {
  if (!check->explanation)
    return code;
  va_list arguments;
  va_start(arguments, format);
  check->explanation->message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return code;
}

static MsProblemCode check_members(MsCellCheck *check) {
  const MsTable *players = check->column->table;
  const MsList *members = ms_resolved_value(check->column, check->row).list;
  if (members->length > MAX_MEMBERS)
    return ms_check_fail(check, MS_PROBLEM_OUT_OF_RANGE,
                         _("A party has at most %d members, and this one has %u."), MAX_MEMBERS,
                         members->length);
  for (guint i = 0; i < members->length; i++) {
    MsRow member = ms_resolved_find_row(players, members->items[i]);
    if (member == check->row)
      return ms_check_fail(check, MS_PROBLEM_BAD_VALUE,
                           _("A party does not fight itself, so it cannot be its own member."));
    if (ms_player_is_party(players, member))
      return ms_check_fail(check, MS_PROBLEM_BAD_VALUE,
                           _("“%s” is a party too. List its members in its place."),
                           members->items[i]);
  }
  return MS_PROBLEM_NONE;
}

static bool is_only_for_fighters(const MsColumn *column) {
  return column->table->kind == MS_TABLE_PLAYERS && !column->is_users && column->n_filled > 0 &&
         column->spec->role == MS_ROLE_VALUE && !g_str_equal(column->spec->name, "level") &&
         !g_str_equal(column->spec->name, "color");
}

/* A party with children may hold values for them. */
static MsProblemCode check_fighters_value(MsCellCheck *check) {
  const MsColumn *column = check->column;
  MsProblemCode problem =
      column->spec->type == MS_TYPE_RULE ? ms_check_rule(check) : MS_PROBLEM_NONE;
  if (problem || !ms_cell_text(column, check->row) ||
      !ms_player_is_party(column->table, check->row))
    return problem;
  guint n_below = 0;
  ms_row_descendants(column->table, check->row, &n_below);
  if (n_below > 0)
    return MS_PROBLEM_NONE;
  return ms_check_fail(
      check, MS_PROBLEM_IGNORED_VALUE,
      _("A party does not fight itself, so fights ignore its “%s”. Type that on its members, or on their parent."),
      column->spec->name);
}

static MsProblemCode check_min_stacks(MsCellCheck *check) {
  const MsTable *statuses = check->column->table;
  MsValue most = ms_resolved_value(ms_table_builtin_column(statuses, "max_stacks"), check->row);
  if (most.kind != MS_VALUE_INT || ms_resolved_is_abstract(statuses, check->row) ||
      ms_resolved_value(check->column, check->row).integer <= most.integer)
    return MS_PROBLEM_NONE;
  return ms_check_fail(check, MS_PROBLEM_OUT_OF_RANGE,
                       _("This is above max_stacks, which is %lld."), (long long)most.integer);
}

static MsProblemCode check_drop_for_heirs(MsCellCheck *check) {
  const MsTable *breeds = ms_document_table(check->document, MS_TABLE_BREEDS);
  MsValue owner = ms_resolved_value(check->column->table->roles[MS_ROLE_OWNER], check->row);
  guint n_heirs = 0;
  const MsRow *heirs =
      owner.kind == MS_VALUE_TEXT && ms_cell_source(check->column, check->row).formula
          ? ms_row_descendants(breeds, owner.index, &n_heirs)
          : NULL;
  for (guint i = 0; i < n_heirs; i++) {
    if (ms_resolved_is_abstract(breeds, heirs[i]) ||
        ms_drop_value(check->column, check->row, heirs[i]).kind != MS_VALUE_ERROR)
      continue;
    g_autofree char *heir = ms_row_dup_label(breeds, heirs[i]);
    return ms_check_fail(check, MS_PROBLEM_BAD_FORMULA,
                         _("This formula has no result for “%s”, which inherits the drop."), heir);
  }
  return MS_PROBLEM_NONE;
}

static Check check_of(const MsColumn *column) {
  static const struct {
    MsTableKind table;
    const char *column;
    CheckFunc run;
  } CHECKS[] = {
      {MS_TABLE_BREEDS, "image", ms_check_picture},
      {MS_TABLE_PLAYERS, "image", ms_check_picture},
      {MS_TABLE_PLAYERS, "members", check_members},
      {MS_TABLE_STATUSES, "min_stacks", check_min_stacks},
      {MS_TABLE_STATUSES, "effects", ms_check_listed_effects},
      {MS_TABLE_PASSIVES, "effects", ms_check_listed_effects},
      {MS_TABLE_PASSIVES, "radius", ms_check_passive_radius},
      {MS_TABLE_SKILLS, "effects", ms_check_listed_effects},
      {MS_TABLE_EFFECTS, "on", ms_check_trigger},
      {MS_TABLE_EFFECTS, "to", ms_check_recipient},
      {MS_TABLE_EFFECTS, "stat", ms_check_stat},
      {MS_TABLE_RULES, "name", ms_check_rule_is_read},
      {MS_TABLE_EXPORTS, "name", ms_check_preset_name},
      {MS_TABLE_EXPORTS, "table", ms_check_preset_table},
      {MS_TABLE_EXPORTS, "columns", ms_check_preset_columns},
      {MS_TABLE_EXPORTS, "where", ms_check_preset_where},
  };
  for (guint i = 0; !column->is_users && i < G_N_ELEMENTS(CHECKS); i++)
    if (CHECKS[i].table == column->table->kind && g_str_equal(CHECKS[i].column, column->spec->name))
      return (Check){CHECKS[i].run};
  /* A drop may be empty for its owner alone. */
  if (column->table->kind == MS_TABLE_DROPS && column->spec->type != MS_TYPE_RULE)
    return (Check){check_drop_for_heirs, .sees_empty = true};
  if (is_only_for_fighters(column))
    return (Check){check_fighters_value};
  return (Check){column->spec->type == MS_TYPE_RULE ? ms_check_rule : NULL};
}

static MsProblemCode run_check(Check chosen, MsCellCheck *check) {
  MsValueKind kind = ms_resolved_value(check->column, check->row).kind;
  bool skipped = kind == MS_VALUE_ERROR || (kind == MS_VALUE_EMPTY && !chosen.sees_empty);
  return skipped ? MS_PROBLEM_NONE : chosen.run(check);
}

static void clear_check(MsCellCheck *check) {
  g_clear_pointer(&check->lacking, g_hash_table_unref);
  g_clear_pointer(&check->circles, g_hash_table_unref);
  g_clear_pointer(&check->rules_read, g_hash_table_unref);
}

static void check_column(MsCellCheck *check, MsColumn *column, GArray *flagged) {
  Check chosen = column->n_filled > 0 || column->spec->default_text ? check_of(column) : (Check){0};
  check->column = column;
  for (guint i = 0; chosen.run && i < ms_table_n_rows(column->table); i++) {
    check->row = ms_table_row(column->table, i);
    MsProblem problem = {column, check->row, run_check(chosen, check)};
    if (problem.code)
      g_array_append_val(flagged, problem);
  }
}

static void check_table(MsCellCheck *check, MsTableKind kind, GArray *flagged) {
  const MsTable *table = ms_document_table(check->document, kind);
  for (guint i = 0; i < table->n_shown; i++)
    check_column(check, table->columns->pdata[i], flagged);
}

void ms_cells_check(MsDocument *document, GArray *flagged) {
  MsCellCheck check = {document};
  for (MsTableKind kind = 0; kind < MS_TABLE_USER; kind++)
    if (kind != MS_TABLE_DROPS)
      check_table(&check, kind, flagged);
  clear_check(&check);
}

void ms_drops_check(const MsTable *drops, GArray *flagged) {
  MsCellCheck check = {drops->document};
  check_table(&check, MS_TABLE_DROPS, flagged);
  clear_check(&check);
}

MsExplanation ms_problem_explain(const MsProblem *problem) {
  MsExplanation explanation = {0};
  MsCellCheck check = {problem->column->table->document, problem->column, problem->row,
                       &explanation};
  Check chosen = check_of(problem->column);
  if (chosen.run && run_check(chosen, &check) != problem->code)
    ms_explanation_clear(&explanation);
  clear_check(&check);
  return explanation;
}
