#include "balance/tunable-cell.h"

#include "base/number.h"
#include "model/game.h"
#include "model/new-builtins.h"
#include "model/players.h"
#include "sheet/adjust.h"

#include <glib/gi18n.h>
#include <math.h>

/* Far enough for any game, and near enough that notches can be doubled and stay exact. */
static const double FARTHEST_NOTCH = 1e15;

static gint64 to_notch(double notch) {
  return (gint64)CLAMP(notch, -FARTHEST_NOTCH, FARTHEST_NOTCH);
}

static MsDocument *document_of(const MsColumn *column) {
  return ms_table_document(ms_column_table(column));
}

static bool is_rule(const MsColumn *column) {
  return ms_column_spec(column)->type == MS_TYPE_RULE;
}

/* False for a rule, unless it is a bare number. */
static bool read_number(const MsColumn *column, MsRow row, double *number) {
  MsType type = ms_column_spec(column)->type;
  MsValue value = ms_cell_value(column, row);
  if (type == MS_TYPE_RULE)
    return value.kind == MS_VALUE_TEXT && ms_number_parse(value.text, number);
  return (type == MS_TYPE_INT || type == MS_TYPE_NUMBER || type == MS_TYPE_ROLL) &&
         ms_value_get_number(value, number);
}

/* A rule has no type to tell, so its number does: 3 hits and 20 damage are whole, but 3 seconds
 * need not be. Rounds and turns are whole in any column. */
static bool moves_in_whole_steps(const MsColumn *column, double value) {
  const MsColumnSpec *spec = ms_column_spec(column);
  MsGameSettings game = ms_document_game(document_of(column));
  if (spec->type != MS_TYPE_NUMBER && spec->type != MS_TYPE_RULE)
    return true;
  if (value != floor(value))
    return false;
  if (spec->unit_in_turns != NULL && *spec->unit_in_turns != '\0')
    return game.timing != MS_TIMING_REAL_TIME;
  return spec->type == MS_TYPE_RULE && !(game.fractions && g_str_equal(spec->name, "amount"));
}

static void set_notches(MsTunableCell *tunable, bool whole, MsBand bounds) {
  double size = fabs(tunable->value);
  tunable->step = whole ? 1 : size != 0 ? pow(10, floor(log10(size / 2)) - 2) : 0.01;
  tunable->notch = to_notch(round(tunable->value / tunable->step));
  tunable->least = MIN(to_notch(ceil(bounds.low / tunable->step)), tunable->notch);
  tunable->most = MAX(to_notch(floor(bounds.high / tunable->step)), tunable->notch);
}

static bool init_value(MsTunableCell *tunable, MsColumn *column, MsRow row) {
  *tunable = (MsTunableCell){column, row};
  if (!read_number(column, row, &tunable->value))
    return false;
  bool is_chance = is_rule(column) && g_strcmp0(ms_column_spec(column)->unit, "%") == 0;
  MsBand bounds = is_chance ? (MsBand){0, 100} : ms_column_bounds(column);
  /* Both ends of a roll must stay within bounds. */
  MsValue value = ms_cell_value(column, row);
  if (value.kind == MS_VALUE_ROLL) {
    double reach = (double)value.roll->dice * (double)(value.roll->high - value.roll->low) / 2;
    bounds = (MsBand){bounds.low + reach, bounds.high - reach + 0.5 * (reach > 0)};
  }
  set_notches(tunable, moves_in_whole_steps(column, tunable->value), bounds);
  return true;
}

/* Empty unless the source is a formula or a rule. */
static GArray *dup_constants(const MsColumn *column, MsSource source) {
  bool has_formula = source.formula != NULL || (is_rule(column) && source.text != NULL);
  return ms_formula_dup_constants(has_formula ? source.text : "");
}

static MsTunableCell of_constant(MsColumn *column, MsRow row, const GArray *constants,
                                 guint constant) {
  MsConstant digits = g_array_index(constants, MsConstant, constant - 1);
  MsTunableCell tunable = {column, row, constant, digits, digits.value};
  set_notches(&tunable, digits.is_count, (MsBand){0, INFINITY});
  return tunable;
}

static void refuse(MsColumn *column, MsRow row, const GArray *constants, GError **error) {
  g_autofree char *label = ms_tunable_cell_dup_label(&(MsTunableCell){column, row});
  g_autoptr(GString) list = g_string_new(NULL);
  for (guint i = 0; i < constants->len; i++) {
    g_autofree char *excerpt = ms_constant_dup_excerpt(&g_array_index(constants, MsConstant, i),
                                                       ms_cell_source(column, row).text);
    g_string_append_printf(list, "\n  %u  %s", i + 1, excerpt);
  }
  if (constants->len > 0)
    g_set_error(error, MS_ERROR, MS_ERROR_INVALID, _("Choose one of the constants in “%s”:%s"),
                label, list->str);
  else
    g_set_error(error, MS_ERROR, MS_ERROR_INVALID,
                read_number(column, row, &(double){0})
                    ? _("The cell “%s” has no formula with a constant.")
                    : _("The cell “%s” has no number to change."),
                label);
}

bool ms_tunable_cell_init(MsTunableCell *tunable, MsColumn *column, MsRow row, guint constant,
                          GError **error) {
  if (constant == 0 && init_value(tunable, column, row))
    return true;
  MsSource source = ms_cell_source(column, row);
  g_autoptr(GArray) constants = dup_constants(column, source);
  if (constant == 0 && constants->len == 1 && is_rule(column))
    constant = 1;
  if (constant == 0 || constant > constants->len) {
    refuse(column, row, constants, error);
    return false;
  }
  *tunable =
      of_constant(column, source.holder != MS_NO_ROW ? source.holder : row, constants, constant);
  return true;
}

static bool uses_inherited(const char *text) {
  MsFault fault;
  g_autoptr(MsFormula) formula = ms_formula_compile(text, &fault);
  return formula != NULL && ms_formula_uses_inherited(formula);
}

void ms_cell_list_tunables(MsColumn *column, MsRow row, GArray *tunables) {
  MsTunableCell tunable;
  if (init_value(&tunable, column, row)) {
    g_array_append_val(tunables, tunable);
    if (is_rule(column))
      return;
  }
  for (MsSource at = ms_cell_source(column, row);
       at.holder != MS_NO_ROW && (at.formula != NULL || is_rule(column));
       at = ms_cell_source_above(column, at.holder)) {
    g_autoptr(GArray) constants = dup_constants(column, at);
    for (guint constant = 1; constant <= constants->len; constant++) {
      tunable = of_constant(column, at.holder, constants, constant);
      if (!tunable.digits.is_percent_base)
        g_array_append_val(tunables, tunable);
    }
    if (!uses_inherited(at.text))
      break;
  }
}

/* The roundest factor that lands within a quarter of a notch. */
static double round_factor(const MsTunableCell *tunable, double wanted) {
  double scale = 1, factor = wanted / tunable->value;
  for (int digits = 0; digits < DBL_DIG; digits++) {
    if (fabs(round(factor * scale) / scale * tunable->value - wanted) <= tunable->step / 4)
      break;
    scale *= 10;
  }
  return round(factor * scale) / scale;
}

char *ms_tunable_cell_dup_text(const MsTunableCell *tunable, gint64 notch) {
  const char *own = ms_cell_text(tunable->column, tunable->row);
  if (notch == tunable->notch)
    return g_strdup(own != NULL ? own : "");
  double wanted = ms_number_tidy((double)notch * tunable->step);
  MsSource source = ms_cell_source(tunable->column, tunable->row);
  if (tunable->constant > 0)
    return ms_constant_dup_replaced(&tunable->digits, source.text, wanted);
  MsAdjustment shift = {notch > tunable->notch ? '+' : '-',
                        (double)llabs(notch - tunable->notch) * tunable->step};
  if (source.formula != NULL)
    return ms_cell_dup_adjusted(
        tunable->column, tunable->row,
        tunable->value != 0 ? (MsAdjustment){'*', round_factor(tunable, wanted)} : shift);
  if (source.value.kind == MS_VALUE_ROLL)
    return ms_value_dup_adjusted(source.value, shift);
  return ms_value_dup_text(tunable->step == 1 ? MS_INT(notch) : MS_NUMBER(wanted));
}

MsSnapshot *ms_tunable_cell_build(const MsTunableCell *tunable, gint64 notch,
                                  const MsMatchup *matchup, double *value, GError **error) {
  MsDocument *document = document_of(tunable->column);
  g_autofree char *text = ms_tunable_cell_dup_text(tunable, notch);
  g_autoptr(MsEdit) trial = ms_edit_begin(document, "");
  ms_edit_set(trial, tunable->column, tunable->row, text);
  if (tunable->constant > 0 || !read_number(tunable->column, tunable->row, value))
    *value =
        notch == tunable->notch ? tunable->value : ms_number_tidy((double)notch * tunable->step);
  if (ms_edit_error(trial) != NULL) {
    g_set_error_literal(error, MS_ERROR, MS_ERROR_DATA, ms_edit_error(trial)->message);
    return NULL;
  }
  return ms_snapshot_build(document, matchup, error);
}

/* A poison is often a skill, a status and an effect at once. */
static bool has_namesake(const MsTable *table, const char *name) {
  static const MsTableKind KINDS[] = {MS_TABLE_BREEDS,   MS_TABLE_PLAYERS,  MS_TABLE_SKILLS,
                                      MS_TABLE_PASSIVES, MS_TABLE_STATUSES, MS_TABLE_EFFECTS};
  bool is_among = false, found = false;
  for (guint i = 0; i < G_N_ELEMENTS(KINDS); i++) {
    const MsTable *other = ms_document_table(ms_table_document(table), KINDS[i]);
    is_among |= other == table;
    found |= other != table && ms_table_find_row(other, name) != MS_NO_ROW;
  }
  return is_among && found;
}

/* A slot or a stage is numbered among its owner's, as in the panel; NULL if it has no owner. */
static char *dup_part_label(const MsColumn *column, MsRow row) {
  const MsTable *table = ms_column_table(column);
  const MsColumn *owners = ms_table_role_column(table, MS_ROLE_OWNER);
  guint number = ms_row_number_in_owner(table, row);
  if (number == 0)
    return NULL;
  bool is_slot = ms_table_kind(table) == MS_TABLE_SLOTS;
  g_autofree char *whole =
      ms_row_dup_title(ms_column_target(owners), ms_cell_value(owners, row).index);
  g_autofree char *part = ms_value_dup_text(
      ms_cell_value(ms_table_builtin_column(table, is_slot ? "breed" : "encounter"), row));
  return g_strdup_printf(is_slot ? _("%s, slot %u (%s) · %s") : _("%s, stage %u (%s) · %s"), whole,
                         number, part, ms_column_name(column));
}

static char *dup_cell_label(const MsTunableCell *tunable) {
  const MsTable *table = ms_column_table(tunable->column);
  g_autofree char *row = ms_row_dup_title(table, tunable->row);
  if (ms_table_kind(table) == MS_TABLE_SLOTS || ms_table_kind(table) == MS_TABLE_STAGES) {
    char *label = dup_part_label(tunable->column, tunable->row);
    if (label != NULL)
      return label;
  }
  if (ms_table_kind(table) == MS_TABLE_RULES)
    return g_strdup_printf(_("rule %s"), row);
  if (ms_table_has_one_row(table))
    return g_strdup(ms_column_name(tunable->column));
  /* The rows of a curve are named by bare numbers. */
  if (ms_table_kind(table) == MS_TABLE_USER || has_namesake(table, row))
    return g_strdup_printf("%s %s · %s", ms_table_name(table), row,
                           ms_column_name(tunable->column));
  return g_strdup_printf("%s · %s", row, ms_column_name(tunable->column));
}

char *ms_tunable_cell_dup_label(const MsTunableCell *tunable) {
  g_autofree char *cell = dup_cell_label(tunable);
  if (tunable->constant == 0)
    return g_steal_pointer(&cell);
  g_autofree char *excerpt =
      ms_constant_dup_excerpt(&tunable->digits, ms_cell_source(tunable->column, tunable->row).text);
  return g_strdup_printf("%s: %s", cell, excerpt);
}

MsCellId ms_cell_id(const MsColumn *column, MsRow row) {
  return (MsCellId){ms_table_id(ms_column_table(column)), ms_column_id(column), row};
}

MsCellId ms_tunable_cell_id(const MsTunableCell *tunable) {
  MsCellId id = ms_cell_id(tunable->column, tunable->row);
  id.constant = tunable->constant;
  return id;
}

bool ms_cell_id_equal(MsCellId a, MsCellId b) {
  return a.table == b.table && a.column == b.column && a.row == b.row && a.constant == b.constant;
}

MsColumn *ms_cell_id_find(MsCellId id, MsDocument *document) {
  for (guint i = 0; i < ms_document_n_tables(document); i++) {
    const MsTable *table = ms_document_table(document, i);
    if (ms_table_id(table) != id.table || !ms_row_exists(table, id.row))
      continue;
    for (guint j = 0; j < ms_table_n_columns(table); j++)
      if (ms_column_id(ms_table_column(table, j)) == id.column)
        return ms_table_column(table, j);
  }
  return NULL;
}

json_t *ms_cell_id_to_json(MsCellId id, MsDocument *document) {
  const MsColumn *column = ms_cell_id_find(id, document);
  const MsTable *table = ms_column_table(column);
  return json_pack("{ss si ss? ss so}", "table", ms_table_name(table), "row",
                   ms_row_position(table, id.row) + 1, "name", ms_row_name(table, id.row), "column",
                   ms_column_name(column), "constant",
                   id.constant > 0 ? json_integer(id.constant) : json_null());
}

/* A step's index and a slot's wave name something, so they are no quantities. */
static bool is_quantity(const MsColumn *column) {
  MsTableKind kind = ms_table_kind(ms_column_table(column));
  return !(kind == MS_TABLE_STEPS && g_str_equal(ms_column_name(column), "index")) &&
         !(kind == MS_TABLE_SLOTS && g_str_equal(ms_column_name(column), "wave"));
}

/* A skill's amount takes the place of its damage and its scale. If they are typed, it may read
 * them. */
static bool is_replaced(const MsColumn *column, MsRow row) {
  const MsTable *table = ms_column_table(column);
  return ms_table_kind(table) == MS_TABLE_SKILLS &&
         (column == ms_table_builtin_column(table, "damage") ||
          column == ms_table_builtin_column(table, "scale")) &&
         ms_cell_value(ms_table_builtin_column(table, "amount"), row).kind == MS_VALUE_TEXT &&
         !ms_cell_is_typed_in_family(column, row);
}

/* Every skill has its 1 hit and every effect its chance of 100, which would crowd out the rest. */
static bool is_default_rule(const MsColumn *column, MsRow row) {
  if (!is_rule(column) || !ms_cell_is_typed_in_family(column, row))
    return is_rule(column);
  const MsTable *table = ms_column_table(column);
  const char *name = ms_row_name(table, row);
  return ms_table_kind(table) == MS_TABLE_RULES && !ms_rule_is_users(document_of(column), name) &&
         g_strcmp0(ms_cell_text(column, row),
                   ms_document_builtin_rule(document_of(column), name).default_text) == 0;
}

static guint hash_tunable(gconstpointer data) {
  const MsTunableCell *tunable = data;
  return g_direct_hash(tunable->column) ^ (tunable->row * 31 + tunable->constant);
}

static gboolean tunables_equal(gconstpointer a, gconstpointer b) {
  return ms_cell_id_equal(ms_tunable_cell_id(a), ms_tunable_cell_id(b));
}

static GArray *dup_distinct(const GArray *all) {
  g_autoptr(GHashTable) seen = g_hash_table_new(hash_tunable, tunables_equal);
  GArray *tunables = g_array_new(false, false, sizeof(MsTunableCell));
  for (guint i = 0; i < all->len; i++)
    if (g_hash_table_add(seen, &g_array_index(all, MsTunableCell, i)))
      g_array_append_val(tunables, g_array_index(all, MsTunableCell, i));
  return tunables;
}

/* A party's own row is never frozen, but its level may be that of every member. */
static void add_party_level(const MsMatchup *matchup, MsDocument *document, GArray *cells) {
  const MsTable *players = ms_document_table(document, MS_TABLE_PLAYERS);
  MsReachedCell level = {ms_table_builtin_column(players, "level"),
                         ms_matchup_opponent(matchup, document).player};
  if (ms_player_is_party(players, level.row) && ms_cell_is_typed_in_family(level.column, level.row))
    g_array_append_val(cells, level);
}

GArray *ms_matchup_dup_tunable_cells(const MsMatchup *matchup, MsDocument *document,
                                     bool with_lookups, GError **error) {
  g_auto(MsSnapshotNotes) notes = {.trace_lookups = with_lookups};
  g_autoptr(MsSnapshot) snapshot = ms_snapshot_build_noting(document, matchup, &notes, error);
  if (snapshot == NULL)
    return NULL;
  add_party_level(matchup, document, notes.cells);
  g_autoptr(GArray) all = g_array_new(false, false, sizeof(MsTunableCell));
  for (guint i = 0; i < notes.cells->len; i++) {
    MsReachedCell cell = g_array_index(notes.cells, MsReachedCell, i);
    if (is_quantity(cell.column) && ms_cell_is_used(cell.column, cell.row) &&
        !is_replaced(cell.column, cell.row) && !is_default_rule(cell.column, cell.row))
      ms_cell_list_tunables(cell.column, cell.row, all);
  }
  return dup_distinct(all);
}
