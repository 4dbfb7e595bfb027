/* Which problems are reported, in what order, and which one is behind a bad cell. */
#include "model/document-private.h"

const char *ms_problem_code_name(MsProblemCode code) {
  static const char *const NAMES[] = {
      [MS_PROBLEM_NONE] = "none",
      [MS_PROBLEM_BAD_VALUE] = "bad-value",
      [MS_PROBLEM_OUT_OF_RANGE] = "out-of-range",
      [MS_PROBLEM_MISSING_VALUE] = "missing-value",
      [MS_PROBLEM_DUPLICATE_NAME] = "duplicate-name",
      [MS_PROBLEM_UNKNOWN_REFERENCE] = "unknown-reference",
      [MS_PROBLEM_PARENT_CYCLE] = "parent-cycle",
      [MS_PROBLEM_BAD_FORMULA] = "bad-formula",
      [MS_PROBLEM_FORMULA_CYCLE] = "formula-cycle",
      [MS_PROBLEM_WEIGHT_TOTAL] = "weight-total",
      [MS_PROBLEM_CONFLICT] = "conflict",
      [MS_PROBLEM_CANNOT_FIGHT] = "cannot-fight",
      [MS_PROBLEM_SPAWN_CYCLE] = "spawn-cycle",
      [MS_PROBLEM_UNREACHABLE_STATE] = "unreachable-state",
      [MS_PROBLEM_UNUSED_RULE] = "unused-rule",
      [MS_PROBLEM_MISSING_STAT] = "missing-stat",
      [MS_PROBLEM_NEVER_FIRES] = "never-fires",
      [MS_PROBLEM_IGNORED_VALUE] = "ignored-value",
      [MS_PROBLEM_NEGATIVE_HITS] = "negative-hits",
      [MS_PROBLEM_NO_COOLDOWN] = "no-cooldown",
      [MS_PROBLEM_MISSING_PICTURE] = "missing-picture",
      [MS_PROBLEM_OFF_TARGET] = "off-target",
  };
  return NAMES[code];
}

bool ms_problem_code_is_error(MsProblemCode code) {
  return code != MS_PROBLEM_NONE && code < MS_PROBLEM_CANNOT_FIGHT;
}

static MsProblemCode mark_of(MsCellState state) {
  return state.problem ? state.problem : state.flag;
}

/* Whether the row only shares its parent's problem, for the same reason. */
static bool repeats_parent(const MsColumn *column, MsRow row, MsCellState state) {
  bool inherits = state.problem
                      ? state.passed_down
                      : state.content < MS_CONTENT_LITERAL && state.flag < MS_PROBLEM_SPAWN_CYCLE;
  MsRow parent = ms_resolved_above(column, row);
  return inherits && parent < MS_LOST_PARENT &&
         mark_of(ms_resolved_state(column, parent)) == mark_of(state);
}

static MsProblemCode reported(const MsColumn *column, MsRow row) {
  if (row == MS_NO_ROW)
    return column->resolved.fallback.problem;
  MsCellState state = ms_resolved_state(column, row);
  return mark_of(state) && !repeats_parent(column, row, state) ? mark_of(state) : MS_PROBLEM_NONE;
}

MsProblemCode ms_cell_problem(const MsColumn *column, MsRow row) {
  ms_checks_run(column->table->document);
  return reported(column, row);
}

static void gather_column(MsColumn *column, GArray *found) {
  if (column->resolved.fallback.problem) {
    MsProblem problem = {column, MS_NO_ROW, column->resolved.fallback.problem};
    g_array_append_val(found, problem);
  }
  for (guint i = 0; i < column->resolved.n_chunks; i++) {
    const MsResolvedChunk *chunk = column->resolved.chunks[i];
    for (guint j = 0; chunk && chunk->n_marked > 0 && j < MS_CHUNK_ROWS; j++) {
      MsRow row = i * MS_CHUNK_ROWS + j;
      if (!mark_of(chunk->states[j]) || !ms_row_exists(column->table, row))
        continue;
      MsProblem problem = {column, row, reported(column, row)};
      if (problem.code)
        g_array_append_val(found, problem);
    }
  }
}

static guint rank_of(const MsProblem *problem) {
  return problem->row == MS_NO_ROW ? 0 : ms_row_position(problem->column->table, problem->row) + 1;
}

/* In the order listed. Another warning may well be why a target is missed. */
typedef enum { GROUP_ERRORS, GROUP_WARNINGS, GROUP_TARGETS } Group;

static Group group_of(const MsProblem *problem) {
  if (ms_problem_code_is_error(problem->code))
    return GROUP_ERRORS;
  return problem->code == MS_PROBLEM_OFF_TARGET ? GROUP_TARGETS : GROUP_WARNINGS;
}

/* Appends those of the group among `found`, which is in column order, sorted by row. A
 * counting sort keeps a sheet full of problems as quick to edit as a clean one. */
static void append_by_row(GArray *list, const MsTable *table, const GArray *found, Group group) {
  const MsProblem *problems = (const MsProblem *)found->data;
  guint n_ranks = ms_table_n_rows(table) + 1;
  g_autofree guint *starts = g_new0(guint, n_ranks + 1);
  starts[0] = list->len;
  for (guint i = 0; i < found->len; i++)
    starts[rank_of(&problems[i]) + 1] += group_of(&problems[i]) == group;
  for (guint rank = 1; rank <= n_ranks; rank++)
    starts[rank] += starts[rank - 1];
  g_array_set_size(list, starts[n_ranks]);
  for (guint i = 0; i < found->len; i++)
    if (group_of(&problems[i]) == group)
      g_array_index(list, MsProblem, starts[rank_of(&problems[i])]++) = problems[i];
}

static void list_problems(MsDocument *document) {
  GArray *list = g_array_new(FALSE, FALSE, sizeof(MsProblem));
  g_autoptr(GArray) warnings = g_array_new(FALSE, FALSE, sizeof(MsProblem));
  g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(MsProblem));
  g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(MsProblem));
  for (guint t = 0; t < document->tables->len; t++) {
    const MsTable *table = document->tables->pdata[t];
    g_array_set_size(found, 0);
    for (guint c = 0; c < table->columns->len; c++)
      gather_column(table->columns->pdata[c], found);
    if (found->len > 0) {
      append_by_row(list, table, found, GROUP_ERRORS);
      append_by_row(warnings, table, found, GROUP_WARNINGS);
      append_by_row(targets, table, found, GROUP_TARGETS);
    }
  }
  document->resolved.n_errors = list->len;
  g_array_append_vals(list, warnings->data, warnings->len);
  document->resolved.problems = g_array_append_vals(list, targets->data, targets->len);
}

MsProblems ms_document_problems(MsDocument *document) {
  ms_checks_run(document);
  if (!document->resolved.problems)
    list_problems(document);
  const GArray *list = document->resolved.problems;
  return (MsProblems){(const MsProblem *)list->data, list->len, document->resolved.n_errors};
}

/* The parent cell that cuts `row` off from its ancestors, or the next one round its circle. */
static MsPlace lost_parent_of(MsTable *table, MsRow row) {
  while (table->resolved.kin[row].parent < MS_LOST_PARENT)
    row = table->resolved.kin[row].parent;
  return (MsPlace){table, table->roles[MS_ROLE_PARENT], row};
}

/* The cell that hands its trouble to one that reports none itself. */
static MsPlace step_toward_cause(MsPlace at) {
  MsCellState state = ms_resolved_state(at.column, at.row);
  MsValue value = ms_resolved_value(at.column, at.row);
  if (mark_of(state))
    return (MsPlace){at.table, at.column, ms_resolved_above(at.column, at.row)};
  if (at.column->spec->role == MS_ROLE_PARENT && value.kind == MS_VALUE_TEXT)
    return (MsPlace){at.table, at.column, value.index};
  if (state.content == MS_CONTENT_LITERAL)
    return (MsPlace){at.table, at.column, MS_NO_ROW};
  MsPlace input = ms_compute_failure(at.column, at.row).input;
  return input.row == MS_LOST_PARENT ? lost_parent_of(at.table, at.row) : input;
}

MsProblem ms_cell_cause(const MsColumn *column, MsRow row) {
  ms_checks_run(column->table->document);
  MsPlace at = {column->table, (MsColumn *)column, row};
  const MsKin *kin = at.table->resolved.kin;
  bool cut_off = column->spec->role == MS_ROLE_PARENT && kin[row].parent == MS_LOST_PARENT;
  if (!cut_off && !mark_of(ms_resolved_state(column, row)) &&
      ms_resolved_value(column, row).kind != MS_VALUE_ERROR)
    return (MsProblem){NULL, MS_NO_ROW, MS_PROBLEM_NONE};

  while (at.column && at.row != MS_NO_ROW && !reported(at.column, at.row))
    at = step_toward_cause(at);
  if (!at.column)
    return (MsProblem){(MsColumn *)column, row, MS_PROBLEM_BAD_FORMULA};
  return (MsProblem){at.column, at.row, reported(at.column, at.row)};
}
