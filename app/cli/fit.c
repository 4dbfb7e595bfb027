#include "balance/fit.h"
#include "cli/fight-options.h"
#include "cli/terminal.h"
#include "exchange/import/import.h"

#include <glib/gi18n.h>

typedef struct {
  char *table, *goal;
  GStrv columns, rows;
  gboolean apply, json;
} Choices;

static void clear_choices(Choices *choices) {
  g_free(choices->table);
  g_free(choices->goal);
  g_strfreev(choices->columns);
  g_strfreev(choices->rows);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Choices, clear_choices)

/* In a table of owned rows, a name is an owner's. */
static bool add_rows(const MsTable *table, const char *name, GArray *rows, GError **error) {
  const MsColumn *owner = ms_table_role_column(table, MS_ROLE_OWNER);
  MsRow row = ms_cli_find_row(owner != NULL ? ms_column_target(owner) : table, name, error);
  if (row == MS_NO_ROW)
    return false;
  guint count = 1;
  const MsRow *found = owner != NULL ? ms_table_owned_rows(table, row, &count) : &row;
  g_array_append_vals(rows, found, count);
  return true;
}

static GArray *dup_cells(MsDocument *document, const Choices *choices, GError **error) {
  const MsTable *table = choices->table != NULL ? ms_cli_find_table(document, choices->table, error)
                                                : ms_document_table(document, MS_TABLE_BREEDS);
  if (table == NULL)
    return NULL;
  g_autoptr(GArray) rows = g_array_new(false, false, sizeof(MsRow));
  char **names = choices->goal == NULL ? choices->rows : NULL;
  if (names == NULL)
    g_array_append_vals(rows, ms_table_rows(table), ms_table_n_rows(table));
  for (char **name = names; name != NULL && *name != NULL; name++)
    if (!add_rows(table, *name, rows, error))
      return NULL;
  g_autoptr(GArray) cells = g_array_new(false, false, sizeof(MsCellId));
  for (char **name = choices->columns; *name != NULL; name++) {
    const MsColumn *column = ms_cli_find_column(table, *name, error);
    if (column == NULL)
      return NULL;
    for (guint i = 0; i < rows->len; i++) {
      MsCellId cell = ms_cell_id(column, g_array_index(rows, MsRow, i));
      g_array_append_val(cells, cell);
    }
  }
  return g_steal_pointer(&cells);
}

static void print_rows(const MsFit *fit) {
  guint targets = 0;
  for (guint i = 0; i < fit->rows->len; i++)
    targets |= g_array_index(fit->rows, MsFitRow, i).targets;
  g_autoptr(MsListing) listing = ms_listing_new("lr");
  ms_listing_line(listing, "");
  for (guint c = 0; c < fit->n_columns; c++)
    ms_listing_take(listing, g_strdup(fit->columns[c]));
  for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++)
    if (targets >> measure & 1)
      ms_listing_take(listing, g_strdup(ms_fit_measure_title(fit, measure)));
  for (guint i = 0; i < fit->rows->len; i++) {
    const MsFitRow *row = &g_array_index(fit->rows, MsFitRow, i);
    ms_listing_line(listing, row->name);
    for (guint c = 0; c < fit->n_columns; c++)
      ms_listing_take(listing, ms_fit_row_dup_values(row, c));
    for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++)
      if (targets >> measure & 1)
        ms_listing_take(listing, ms_fit_row_dup_results(row, measure, fit->timing));
  }
  ms_listing_print(listing);
}

static void print_text(const MsFit *fit, bool applied) {
  print_rows(fit);
  g_autoptr(MsListing) listing = ms_listing_new("l");
  for (guint i = 0; i < fit->changes->len; i++) {
    const MsFitChange *change = &g_array_index(fit->changes, MsFitChange, i);
    ms_listing_line(listing, change->label);
    ms_listing_take(listing, g_strdup(*change->text != '\0' ? change->text : _("(blank)")));
    if (change->moves != NULL)
      ms_listing_take(listing, g_strdup(change->moves));
  }
  if (fit->changes->len > 0) {
    printf("\n%s\n", applied ? _("These cells were set:") : _("--apply would set these cells:"));
    ms_listing_print(listing);
  }
  for (guint i = 0; i < fit->followers->len; i++) {
    const MsFollower *follower = &g_array_index(fit->followers, MsFollower, i);
    g_autofree char *title = ms_follower_dup_title(follower);
    g_autofree char *moves = ms_moves_dup_text(follower->moves);
    printf("%s: %s\n", title, moves);
  }
  g_autofree char *headline = ms_fit_dup_headline(fit);
  printf("\n%s\n", headline);
  for (guint i = 0; i < fit->rows->len; i++) {
    const MsFitRow *row = &g_array_index(fit->rows, MsFitRow, i);
    if (row->reason != NULL || row->caution != NULL)
      printf("%s: %s\n", row->name, row->reason != NULL ? row->reason : row->caution);
    if (row->note != NULL)
      printf("%s: %s\n", row->name, row->note);
  }
  for (guint i = 0; i < fit->side_effects->len; i++) {
    const MsSideEffect *effect = &g_array_index(fit->side_effects, MsSideEffect, i);
    printf("%s: %s\n", effect->name, effect->reason);
  }
}

/* With --for, each --row is one of those whose targets are to be met. */
static bool choose_goals(MsDocument *document, const Choices *choices, MsFitPlan *plan,
                         GArray *goals, GError **error) {
  if (choices->goal == NULL)
    return true;
  const MsTable *table = ms_cli_find_table(document, choices->goal, error);
  if (table == NULL)
    return false;
  plan->goal_kind = ms_table_matchup_kind(table);
  if (plan->goal_kind == MS_MATCHUP_BREEDS) {
    ms_cli_usage_error(error, _("--for takes encounters or runs, not “%s”."), choices->goal);
    return false;
  }
  plan->goals = choices->rows != NULL ? goals : NULL;
  for (char **name = choices->rows; name != NULL && *name != NULL; name++)
    if (!add_rows(table, *name, goals, error))
      return false;
  return true;
}

static MsFit *fit_document(MsDocument *document, const Choices *choices, MsFightOptions *options,
                           GError **error) {
  g_autoptr(GArray) cells = dup_cells(document, choices, error);
  MsFitPlan plan = {cells, .seed = options->seed, .fights = options->fights};
  g_autoptr(GArray) goals = g_array_new(false, false, sizeof(MsRow));
  if (cells == NULL || !choose_goals(document, choices, &plan, goals, error) ||
      !ms_fight_options_opponent(options, document, &plan.opponent, error))
    return NULL;
  G_GNUC_UNUSED g_autoptr(MsProgress) progress = ms_progress_new(&options->work);
  return ms_fit_run(document, &plan, &options->work, error);
}

static bool apply(MsDocument *document, MsOrigin *origin, const MsFit *fit, GError **error) {
  MsEdit *edit = ms_edit_begin(document, _("Fit"));
  ms_edit_apply_fit(edit, fit);
  return ms_edit_commit(edit, error) && ms_project_save(document, origin, error);
}

static MsExit run(MsCli *cli, GError **error) {
  g_auto(MsFightOptions) options = {0};
  g_auto(Choices) choices = {0};
  const GOptionEntry entries[] = {
      {"column", 0, 0, G_OPTION_ARG_STRING_ARRAY, &choices.columns,
       N_("A column to change; give one or two"), N_("COLUMN")},
      {"table", 0, 0, G_OPTION_ARG_STRING, &choices.table, N_("The table that it is in (breeds)"),
       N_("TABLE")},
      {"for", 0, 0, G_OPTION_ARG_STRING, &choices.goal,
       N_("Meet the targets of the encounters or runs that the cells fight in"), N_("TABLE")},
      {"row", 0, 0, G_OPTION_ARG_STRING_ARRAY, &choices.rows,
       N_("Meet only this row’s targets; may be repeated"), N_("NAME")},
      {"apply", 0, 0, G_OPTION_ARG_NONE, &choices.apply,
       N_("Type the values and save the project")},
      {"json", 0, 0, G_OPTION_ARG_NONE, &choices.json, N_("Print JSON")},
      G_OPTION_ENTRY_NULL,
  };
  ms_fight_options_add(&options, cli);
  const char *const *arguments = ms_cli_parse(cli, entries, 1, 1, error);
  if (arguments == NULL || !ms_fight_options_read(&options, MS_DEFAULT_FIGHTS, error))
    return MS_EXIT_USAGE;
  if (choices.columns == NULL)
    return ms_cli_usage_error(error, _("Give the --column to change."));
  if (choices.apply)
    ms_cli_wait_for_project(arguments[0]);
  g_autoptr(MsOrigin) origin = NULL;
  g_autoptr(MsDocument) document = choices.apply
                                       ? ms_project_load(arguments[0], &origin, error)
                                       : ms_project_or_sheet_load(arguments[0], NULL, error);
  g_autoptr(MsFit) fit =
      document != NULL ? fit_document(document, &choices, &options, error) : NULL;
  if (fit == NULL ||
      (choices.apply && fit->changes->len > 0 && !apply(document, origin, fit, error)))
    return MS_EXIT_USAGE;
  if (choices.json)
    ms_cli_print_json(ms_fit_to_json(fit));
  else
    print_text(fit, choices.apply);
  return fit->counts[MS_FIT_UNMET] > 0 ? MS_EXIT_DATA : MS_EXIT_DONE;
}

const MsCommand ms_command_fit = {
    .name = "fit",
    .arguments = N_("PROJECT --column COLUMN [--column COLUMN]"),
    .summary = N_("Find the values of a column with which every row meets its targets"),
    .details = N_(
        "It first scales what the rows inherit, and then types into those that still miss. Without\n"
        "--apply the project is not changed. The exit status is 1 when a row cannot be fitted."),
    .example = "fit forest.monstersheet --column hp --column damage --apply",
    .run = run,
};
