#include "recipes/mechanic.h"

#include "base/name.h"
#include "base/number.h"
#include "model/game.h"
#include "model/players.h"
#include "model/problem.h"
#include "model/rename.h"
#include "recipes/cautions.h"
#include "recipes/skill-rank.h"
#include "sheet/effect-sentence.h"
#include "sheet/listed-rows.h"

#include <glib/gi18n.h>
#include <math.h>

static MsRecipeOwners owner_kind(const MsTable *table) {
  switch (ms_table_kind(table)) {
  case MS_TABLE_SKILLS:
    return MS_RECIPE_FOR_SKILLS;
  case MS_TABLE_PASSIVES:
  case MS_TABLE_STATUSES:
    return MS_RECIPE_FOR_PASSIVES;
  case MS_TABLE_BREEDS:
  case MS_TABLE_PLAYERS:
    return MS_RECIPE_FOR_UNITS;
  default:
    return 0;
  }
}

MsPlace ms_view_mechanic_owner(MsView *view) {
  MsPlace owner = ms_view_list(view);
  if (!owner.table)
    owner = (MsPlace){ms_view_table(view), NULL, ms_view_cursor_row(view)};
  return owner.row != MS_NO_ROW && owner_kind(owner.table) ? (MsPlace){owner.table, NULL, owner.row}
                                                           : (MsPlace){NULL, NULL, MS_NO_ROW};
}

bool ms_recipe_suits(const MsRecipe *recipe, const MsTable *table) {
  return (recipe->owners & owner_kind(table)) &&
         ms_document_timing_uses(ms_table_document(table), recipe->timings);
}

MsTable *ms_parameter_table(const MsParameter *parameter, MsDocument *document) {
  return parameter->table ? ms_document_find_table(document, parameter->table) : NULL;
}

/* 0 for a row that is no unit. */
static double hp_of(const MsTable *table, MsRow row) {
  const MsColumn *column = ms_table_builtin_column(table, "hp");
  double hp = 0;
  if (column)
    ms_value_get_number(ms_cell_final_value(column, row), &hp);
  return hp;
}

/* Higher is better: the strongest that is weaker than the owner, with its children and parent
 * ahead of others. Failing that, the weakest. */
static double rate_spawn(const MsTable *breeds, MsRow breed, MsPlace owner) {
  double hp = hp_of(breeds, breed), own = hp_of(owner.table, owner.row);
  if (hp <= 0 || hp >= own)
    return hp > 0 ? -hp : -G_MAXDOUBLE;
  bool is_child = breeds == owner.table && ms_row_parent(breeds, breed) == owner.row;
  bool is_parent = breeds == owner.table && ms_row_parent(breeds, owner.row) == breed;
  return 2 * is_child + is_parent + hp / own;
}

const char *ms_parameter_default(const MsRecipe *recipe, const MsParameter *parameter,
                                 MsPlace owner) {
  const MsTable *table = ms_parameter_table(parameter, ms_table_document(owner.table));
  if (*parameter->default_text || !table)
    return parameter->default_text;
  g_autoptr(GArray) rows = ms_table_dup_concrete_rows(table);
  const char *best = "";
  double highest = -INFINITY;
  for (guint i = 0; i < rows->len; i++) {
    MsRow row = g_array_index(rows, MsRow, i);
    double rating = recipe->needs & MS_NEEDS_WEAKER_SPAWN ? rate_spawn(table, row, owner) : 0;
    if (rating > highest && ms_row_name(table, row) && (table != owner.table || row != owner.row)) {
      best = ms_row_name(table, row);
      highest = rating;
    }
  }
  return best;
}

/* A mechanic on its way into the document. */
typedef struct {
  MsEdit *edit;
  const MsMechanic *mechanic;
  GHashTable *meanings; /* of each "{name}" so far */
  GArray *places;       /* MsPlace of each row added or shared */
  GString *cautions;
} Adding;

static char *dup_row_value(MsEdit *edit, const MsParameter *parameter, const char *text) {
  const MsTable *table = ms_parameter_table(parameter, ms_edit_document(edit));
  MsRow row = ms_table_find_row(table, text);
  if (row != MS_NO_ROW && !ms_row_is_abstract(table, row))
    return g_strdup(ms_row_name(table, row));
  ms_edit_refuse(edit, MS_ERROR_INVALID, _("%s: give a row of %s that is not abstract"),
                 parameter->title, parameter->table);
  return NULL;
}

static char *dup_number_value(MsEdit *edit, const MsParameter *parameter, const char *text) {
  char low[MS_NUMBER_TEXT_SIZE], high[MS_NUMBER_TEXT_SIZE];
  g_autofree char *bare = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
  if (parameter->unit == MS_PARAMETER_PERCENT && g_str_has_suffix(g_strstrip(bare), "%"))
    *strrchr(bare, '%') = '\0';
  double number = 0;
  if (ms_number_parse(g_strstrip(bare), &number) && number >= parameter->min &&
      number <= parameter->max && (!parameter->whole || number == floor(number)))
    return g_strdup(ms_number_format(fabs(number), low));
  ms_number_format(parameter->min, low);
  if (isfinite(parameter->max))
    ms_edit_refuse(edit, MS_ERROR_INVALID, _("%s: give a number from %s to %s"), parameter->title,
                   low, ms_number_format(parameter->max, high));
  else if (parameter->whole)
    ms_edit_refuse(edit, MS_ERROR_INVALID, _("%s: give a whole number, %s or more"),
                   parameter->title, low);
  else
    ms_edit_refuse(edit, MS_ERROR_INVALID, _("%s: give a number, %s or more"), parameter->title,
                   low);
  return NULL;
}

static void read_parameters(const Adding *adding) {
  const MsMechanic *mechanic = adding->mechanic;
  const GArray *parameters = mechanic->recipe->parameters;
  for (guint i = 0; i < parameters->len; i++) {
    const MsParameter *parameter = &g_array_index(parameters, MsParameter, i);
    const char *text = mechanic->values && mechanic->values[i]
                           ? mechanic->values[i]
                           : ms_parameter_default(mechanic->recipe, parameter, mechanic->owner);
    g_hash_table_insert(adding->meanings, (char *)parameter->name,
                        parameter->table ? dup_row_value(adding->edit, parameter, text)
                        : *text == '=' &&
                                (parameter->takes_rule || mechanic->owner.row == MS_NO_ROW)
                            ? g_strdup(text)
                            : dup_number_value(adding->edit, parameter, text));
  }
}

typedef struct {
  MsScope scope; /* first */
  const MsFormula *formula;
  GHashTable *meanings;
} Arithmetic;

static MsValue read_parameter(MsScope *scope, guint name) {
  const Arithmetic *sum = (const Arithmetic *)scope;
  const char *text = g_hash_table_lookup(sum->meanings, ms_formula_name(sum->formula, name));
  return MS_NUMBER(g_ascii_strtod(text, NULL));
}

/* Where a parameter is a rule, the sum is left for the fight to work out. */
static bool append_rule(const Adding *adding, const MsFormula *formula, GString *filled) {
  g_autoptr(GString) rule = g_string_new(ms_formula_text(formula));
  bool has_rule = false;
  for (guint i = 0; i < ms_formula_n_names(formula); i++) {
    const char *text = g_hash_table_lookup(adding->meanings, ms_formula_name(formula, i));
    g_autofree char *term = g_strdup_printf("(%s)", text + (*text == '='));
    g_string_replace(rule, ms_formula_name(formula, i), term, 0);
    has_rule |= *text == '=';
  }
  if (has_rule)
    g_string_append_printf(filled, filled->len ? "(%s)" : "=%s", rule->str + 1);
  return has_rule;
}

static void append_worked_out(const Adding *adding, const char *text, GString *filled) {
  MsFault fault;
  g_autoptr(MsFormula) formula = ms_formula_compile(text, &fault);
  if (append_rule(adding, formula, filled))
    return;
  Arithmetic sum = {{read_parameter}, formula, adding->meanings};
  double number = 0;
  ms_value_get_number(ms_formula_run(formula, &sum.scope, &fault), &number);
  ms_value_append(MS_NUMBER(ms_number_tidy(number)), filled);
}

static char *dup_filled_in(const Adding *adding, const char *text) {
  g_auto(GStrv) parts = g_strsplit_set(text, "{}", -1);
  GString *filled = g_string_new(NULL);
  for (guint i = 0; parts[i]; i++)
    if (i % 2 && parts[i][0] == '=')
      append_worked_out(adding, parts[i], filled);
    else
      g_string_append(filled, i % 2 ? g_hash_table_lookup(adding->meanings, parts[i]) : parts[i]);
  return g_string_free(filled, FALSE);
}

static gsize length_without_number(const char *name) {
  gsize length = strlen(name);
  while (length > 0 && (g_ascii_isdigit(name[length - 1]) || name[length - 1] == ' '))
    length--;
  return length;
}

/* Whether the row is called `name` or has been numbered after it, and has just these cells. */
static bool is_same_row(const MsTable *table, MsRow row, const char *name, GHashTable *cells) {
  const char *own = ms_row_name(table, row);
  gsize length = length_without_number(name);
  if (!own || length_without_number(own) != length || strncmp(own, name, length) != 0 ||
      ms_table_find_row(table, own) != row)
    return false;
  for (guint i = 0; i < ms_table_n_columns(table); i++) {
    const MsColumn *column = ms_table_column(table, i);
    MsRole role = ms_column_spec(column)->role;
    if (role != MS_ROLE_NAME && role != MS_ROLE_NOTES &&
        g_strcmp0(ms_cell_text(column, row), g_hash_table_lookup(cells, column)) != 0)
      return false;
  }
  return true;
}

static GHashTable *cells_new(void) {
  return g_hash_table_new_full(NULL, NULL, NULL, g_free);
}

/* `cells` holds a text for each MsColumn. */
static MsRow find_or_add_row(const Adding *adding, MsTable *table, const char *name,
                             GHashTable *cells) {
  MsRow row = MS_NO_ROW;
  for (guint i = 0; row == MS_NO_ROW && i < ms_table_n_rows(table); i++)
    if (is_same_row(table, ms_table_row(table, i), name, cells))
      row = ms_table_row(table, i);
  if (row == MS_NO_ROW) {
    g_autofree char *free_name = ms_table_dup_free_name(table, name);
    row = ms_edit_insert_rows(adding->edit, table, ms_table_n_rows(table), 1);
    ms_edit_set(adding->edit, ms_table_role_column(table, MS_ROLE_NAME), row, free_name);
    GHashTableIter iterator;
    gpointer column = NULL, text = NULL;
    g_hash_table_iter_init(&iterator, cells);
    while (g_hash_table_iter_next(&iterator, &column, &text))
      ms_edit_set(adding->edit, column, row, text);
  }
  g_array_append_vals(adding->places, &(MsPlace){table, NULL, row}, 1);
  return row;
}

static char *dup_rank(const Adding *adding, const char *tier) {
  double rank = ms_recipe_skill_rank(ms_edit_document(adding->edit), g_ascii_strtod(tier, NULL));
  return ms_value_dup_text(MS_NUMBER(rank));
}

static MsRow add_recipe_row(const Adding *adding, const MsRecipeRow *source) {
  MsTable *table = ms_document_table(ms_edit_document(adding->edit), source->table);
  g_autoptr(GHashTable) cells = cells_new();
  for (guint i = 0; i < source->cells->len; i++) {
    MsRecipeCell cell = g_array_index(source->cells, MsRecipeCell, i);
    g_hash_table_insert(cells, ms_table_builtin_column(table, cell.column),
                        g_str_equal(cell.column, "rank") ? dup_rank(adding, cell.text)
                                                         : dup_filled_in(adding, cell.text));
  }
  MsRow row = find_or_add_row(adding, table, source->name, cells);
  if (!ms_edit_error(adding->edit))
    g_hash_table_insert(adding->meanings, (char *)source->key, g_strdup(ms_row_name(table, row)));
  return row;
}

/* A unit has effects by way of a passive. */
static MsRow add_passive(const Adding *adding, const GArray *effects) {
  MsDocument *document = ms_edit_document(adding->edit);
  MsTable *passives = ms_document_table(document, MS_TABLE_PASSIVES);
  const MsRecipe *recipe = adding->mechanic->recipe;
  GString *names = g_string_new(NULL);
  for (guint i = 0; i < effects->len; i++)
    g_string_append_printf(names, "%s%s", i ? "; " : "",
                           ms_row_name(ms_document_table(document, MS_TABLE_EFFECTS),
                                       g_array_index(effects, MsRow, i)));
  g_autoptr(GHashTable) cells = cells_new();
  g_hash_table_insert(cells, ms_table_builtin_column(passives, "effects"),
                      g_string_free(names, FALSE));
  g_hash_table_insert(cells, ms_table_builtin_column(passives, "interval"),
                      g_strdup(recipe->interval));
  return find_or_add_row(adding, passives, recipe->passive_name, cells);
}

static void list_on_owner(const Adding *adding, const char *column, const MsRow *rows,
                          guint count) {
  MsPlace list = adding->mechanic->owner;
  list.column = ms_table_builtin_column(list.table, column);
  if (ms_edit_list_rows(adding->edit, list, rows, count, MS_NO_ROW) == 0) {
    g_autofree char *label = ms_row_dup_label(list.table, list.row);
    ms_edit_refuse(adding->edit, MS_ERROR_INVALID, _("“%s” has this mechanic already"), label);
    return;
  }
  if (g_str_equal(column, "skills"))
    ms_caution_of_cost(adding->cautions, list, rows[0]);
  ms_caution_of_heirs(adding->cautions, list, rows[0]);
  ms_edit_set_place(adding->edit, list);
}

static void give_interval(const Adding *adding) {
  MsPlace owner = adding->mechanic->owner;
  const char *wanted = adding->mechanic->recipe->interval;
  MsColumn *interval = ms_table_builtin_column(owner.table, "interval");
  if (wanted && ms_cell_value(interval, owner.row).kind == MS_VALUE_EMPTY)
    ms_edit_set(adding->edit, interval, owner.row, wanted);
}

static void check_owner(MsEdit *edit, const MsMechanic *mechanic) {
  MsPlace owner = mechanic->owner;
  const MsRecipe *recipe = mechanic->recipe;
  const MsColumn *effects = ms_table_effect_list(owner.table);
  if (!ms_document_timing_uses(ms_edit_document(edit), recipe->timings))
    ms_edit_refuse(edit, MS_ERROR_INVALID, _("“%s” works only in real time"), recipe->title);
  else if (!ms_recipe_suits(recipe, owner.table))
    ms_edit_refuse(edit, MS_ERROR_INVALID, _("“%s” is not a mechanic for %s"), recipe->title,
                   ms_table_name(owner.table));
  else if (ms_table_kind(owner.table) == MS_TABLE_PLAYERS &&
           ms_player_is_party(owner.table, owner.row))
    ms_edit_refuse(edit, MS_ERROR_INVALID,
                   _("A party does not fight itself. Add the mechanic to one of its members"));
  else if (effects && !ms_cell_is_used(effects, owner.row))
    ms_edit_refuse(edit, MS_ERROR_INVALID,
                   _("A custom passive is not simulated, so it takes no effects"));
}

/* The project's own rules, bounds or whole hit points may make an error of what is sound elsewhere.
 */
static void check_cells(MsEdit *edit, MsPlace place) {
  for (guint i = 0; i < ms_table_n_columns(place.table) && !ms_edit_error(edit); i++) {
    MsProblem problem = {ms_table_column(place.table, i), place.row};
    problem.code = ms_cell_problem(problem.column, place.row);
    if (!ms_cell_text(problem.column, place.row) || problem.code == MS_PROBLEM_NONE ||
        !ms_problem_code_is_error(problem.code))
      continue;
    g_autofree char *where = ms_problem_dup_place(&problem);
    g_autofree char *message = ms_problem_dup_message(&problem);
    ms_edit_refuse(edit, MS_ERROR_INVALID, "%s: %s", where, message);
  }
}

static void tell_effects(GString *text, MsPlace owner, const GArray *effects) {
  const MsTable *table = ms_document_table(ms_table_document(owner.table), MS_TABLE_EFFECTS);
  for (guint i = 0; i < effects->len; i++) {
    g_autofree char *sentence =
        ms_effect_dup_sentence(table, g_array_index(effects, MsRow, i), owner);
    g_string_append_printf(text, "• %s\n", sentence);
  }
}

static void tell_row(GString *text, MsPlace place) {
  MsTableKind kind = ms_table_kind(place.table);
  const char *name = ms_row_name(place.table, place.row), *separator = ": ";
  place.column = ms_table_effect_list(place.table);
  if (kind == MS_TABLE_EFFECTS)
    return;
  if (kind == MS_TABLE_SKILLS)
    g_string_append_printf(text, _("Skill “%s”"), name);
  else if (kind == MS_TABLE_PASSIVES)
    g_string_append_printf(text, _("Passive “%s”"), name);
  else
    g_string_append_printf(text, _("Status “%s”"), name);
  for (guint i = 0; i < ms_table_n_columns(place.table); i++) {
    const MsColumn *column = ms_table_column(place.table, i);
    const MsColumnSpec *spec = ms_column_spec(column);
    if (!ms_cell_text(column, place.row) || column == place.column || spec->role != MS_ROLE_VALUE ||
        spec->type == MS_TYPE_COLOR ||
        !ms_document_timing_uses(ms_table_document(place.table), spec->timings))
      continue;
    g_autofree char *value = ms_value_dup_text(ms_cell_value(column, place.row));
    if (g_str_equal(spec->name, "again") && g_str_equal(value, "ignore"))
      g_string_append_printf(text, "%s%s", separator, _("applied only once"));
    else if (g_str_equal(spec->name, "rank"))
      g_string_append_printf(text, "%s%s", separator, _("ranked above ordinary skills"));
    else
      g_string_append_printf(text, "%s%s %s", separator, spec->name, value + (value[0] == '='));
    separator = ", ";
  }
  g_string_append_c(text, '\n');
  if (place.column) {
    g_autoptr(GArray) effects = ms_list_dup_rows(place);
    tell_effects(text, place, effects);
  }
}

/* Adds those to be listed on the owner to `listed`, and returns whether they are skills. */
static bool add_rows(const Adding *adding, GArray *listed) {
  const GArray *rows = adding->mechanic->recipe->rows;
  bool adds_skills = false;
  read_parameters(adding);
  for (guint i = 0; i < rows->len && !ms_edit_error(adding->edit); i++) {
    const MsRecipeRow *source = &g_array_index(rows, MsRecipeRow, i);
    MsRow row = add_recipe_row(adding, source);
    if (source->is_listed) {
      g_array_append_val(listed, row);
      adds_skills = source->table == MS_TABLE_SKILLS;
    }
  }
  return adds_skills;
}

char *ms_edit_add_mechanic(MsEdit *edit, const MsMechanic *mechanic) {
  g_autoptr(GHashTable) meanings = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(MsPlace));
  g_autoptr(GArray) listed = g_array_new(FALSE, FALSE, sizeof(MsRow));
  g_autoptr(GString) cautions = g_string_new(NULL);
  Adding adding = {edit, mechanic, meanings, places, cautions};
  bool of_unit = owner_kind(mechanic->owner.table) == MS_RECIPE_FOR_UNITS;
  check_owner(edit, mechanic);
  bool adds_skills = add_rows(&adding, listed);
  if (ms_edit_error(edit))
    return NULL;

  if (of_unit && !adds_skills)
    list_on_owner(&adding, "passives", &(MsRow){add_passive(&adding, listed)}, 1);
  else
    list_on_owner(&adding, of_unit ? "skills" : "effects", (const MsRow *)listed->data,
                  listed->len);
  if (!of_unit)
    give_interval(&adding);
  for (guint i = 0; i < places->len; i++)
    check_cells(edit, g_array_index(places, MsPlace, i));
  if (ms_edit_error(edit))
    return NULL;

  GString *text = g_string_new(NULL);
  if (!of_unit)
    tell_effects(text, mechanic->owner, listed);
  for (guint i = places->len; i-- > 0;)
    tell_row(text, g_array_index(places, MsPlace, i));
  for (guint i = 0; !adds_skills && i < listed->len; i++)
    ms_caution_of_effect(cautions, mechanic->recipe, mechanic->owner,
                         g_array_index(listed, MsRow, i));
  ms_caution_of_needs(cautions, mechanic->recipe, mechanic->owner);
  g_string_append_printf(text, "\n%s", cautions->str);
  return g_strchomp(g_string_free(text, FALSE));
}

char *ms_edit_add_mechanic_passive(MsEdit *edit, const MsMechanic *mechanic) {
  g_autoptr(GHashTable) meanings = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(MsPlace));
  g_autoptr(GArray) listed = g_array_new(FALSE, FALSE, sizeof(MsRow));
  Adding adding = {edit, mechanic, meanings, places};
  add_rows(&adding, listed);
  MsRow passive = ms_edit_error(edit) ? MS_NO_ROW : add_passive(&adding, listed);
  return ms_edit_error(edit)
             ? NULL
             : g_strdup(ms_row_name(ms_document_table(ms_edit_document(edit), MS_TABLE_PASSIVES),
                                    passive));
}

char *ms_mechanic_dup_preview(const MsMechanic *mechanic, GError **error) {
  g_autoptr(MsDocument) copy = ms_document_copy(ms_table_document(mechanic->owner.table));
  MsMechanic twin = *mechanic;
  twin.owner.table = ms_document_find_twin(copy, mechanic->owner.table);
  MsEdit *edit = ms_edit_begin(copy, "");
  g_autofree char *text = ms_edit_add_mechanic(edit, &twin);
  return ms_edit_commit(edit, error) ? g_steal_pointer(&text) : NULL;
}
