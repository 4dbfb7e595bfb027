/* Whether each column fits the one that its header points to, and the type of each new one. */
#include "base/name.h"
#include "base/number.h"
#include "base/numeral.h"
#include "exchange/plan/joins.h"
#include "exchange/plan/planning.h"
#include "model/game.h"
#include "model/infer-type.h"
#include "model/new-builtins.h"
#include "model/pictures.h"

#include <glib/gi18n.h>
#include <string.h>

typedef struct {
  MsImportPlan *plan;
  MsSheetPlan *sheet;
  MsEdit *edit;
} Settler;

static bool goes_to(const MsImportColumn *column, const char *name) {
  return column->target && !ms_column_is_users(column->target) &&
         g_str_equal(ms_column_name(column->target), name);
}

static void displace(MsImportColumn *column) {
  column->resembled = g_steal_pointer(&column->target);
  column->chosen_name = NULL;
  column->n_emptied = 0;
  g_clear_pointer(&column->texts, g_free);
}

/* The user's name wins over that of a new built-in column which the project does not use. */
static bool keeps_its_name(const MsImportColumn *column) {
  return column->resembled && !column->stands_in && ms_column_is_unused(column->resembled) &&
         ms_name_equal(column->header, ms_column_name(column->resembled));
}

static void turn_away(MsSheetPlan *sheet, MsImportColumn *column, bool mostly_misfits) {
  displace(column);
  if (keeps_its_name(column))
    ms_notes_add(sheet->notes, MS_NOTE_INFO,
                 _("“%s” is a column of your own, as the built-in one cannot hold its values."),
                 column->header);
  else
    ms_notes_add(sheet->notes, MS_NOTE_WARNING,
                 mostly_misfits
                     ? _("“%s” does not go to %s, as most of its values do not fit there.")
                     : _("“%s” does not go to %s, as some of its values do not fit there."),
                 column->header, ms_column_name(column->resembled));
}

/* Whether cells that do not fit are mistakes to mark, and not a sign of some other meaning. */
static bool must_stay(const Settler *self, const MsImportColumn *column) {
  const MsColumn *target = column->target;
  bool is_exact = ms_table_find_column(self->sheet->table, column->header) == target;
  if (column->chosen_name || ms_column_is_users(target) || ms_sheet_is_ours(self->sheet) ||
      column->index == MS_DERIVED)
    return true;
  if (ms_column_spec(target)->role == MS_ROLE_PARENT)
    return is_exact && column->profile.n_numbers * 2 < column->profile.n_filled;
  MsTableKind kind = ms_table_kind(self->sheet->table);
  bool holds_words = ms_type_is_numeric(ms_column_spec(target)->type) &&
                     column->profile.n_numbers + column->profile.n_formulas == 0;
  return is_exact && ((ms_column_n_filled(target) > 0 && !holds_words) ||
                      (!ms_sheet_holds_units(self->sheet) && kind != MS_TABLE_USER));
}

/* A game's `image` is as often a sprite's number or key, which is no picture that we could show. */
static bool names_no_pictures(const MsSheetPlan *sheet, const MsImportColumn *column) {
  if (!ms_column_names_pictures(column->target) || column->chosen_name ||
      ms_column_n_filled(column->target) > 0)
    return false;
  guint n_pictures = 0;
  for (guint row = 0; row < ms_sheet_n_rows(sheet); row++)
    n_pictures += ms_text_names_picture(ms_sheet_cell(sheet, column, row));
  return n_pictures * 2 < column->profile.n_filled;
}

/* Whether the choice makes other columns needed, as a skill's kind does, and the sheet has none of
 * them, or lacks one that a value plainly needs. */
static bool lacks_what_it_needs(const MsSheetPlan *sheet, const MsImportColumn *choice) {
  const MsColumnSpec *own = ms_column_spec(choice->target);
  bool needs = false, has_any = false;
  for (guint i = 0; i < ms_table_n_columns(sheet->table); i++) {
    const MsColumn *column = ms_table_column(sheet->table, i);
    const MsColumnSpec *spec = ms_column_spec(column);
    if (!spec->needed || spec->default_text || !spec->used_if || !own->default_text ||
        !g_str_has_prefix(spec->used_if, own->name))
      continue;
    bool is_given = ms_sheet_find_target(sheet, column);
    for (guint row = 0;
         !is_given && !strstr(spec->used_if, " and ") && row < ms_sheet_n_rows(sheet); row++) {
      const char *text = ms_sheet_cell(sheet, choice, row);
      g_autofree char *quoted = g_strdup_printf("\"%s\"", text);
      if (strstr(spec->used_if, quoted) && !g_str_equal(text, own->default_text))
        return true;
    }
    needs = true;
    has_any |= is_given;
  }
  return needs && !has_any;
}

/* A game's own skills or items have columns that only share a name with ours. Unless it can hold
 * them all, one that the project does not use yet takes none of their values. */
static bool is_mere_namesake(const Settler *self, const MsImportColumn *column, guint n_misfits) {
  const MsColumnSpec *spec = ms_column_spec(column->target);
  const MsProfile *profile = &column->profile;
  bool is_own = ms_sheet_holds_units(self->sheet)
                    ? spec->since && spec->type == MS_TYPE_RULE && !ms_sheet_is_ours(self->sheet)
                    : self->sheet->is_foreign;
  if (!is_own || column->chosen_name || ms_column_is_users(column->target) ||
      (ms_column_n_filled(column->target) > 0 && ms_table_n_stored_rows(self->sheet->table) > 0) ||
      column->field || (spec->needed && !spec->default_text && !spec->used_if))
    return false;
  if (spec->type == MS_TYPE_RULE)
    return profile->n_numbers + profile->n_formulas < profile->n_filled || profile->n_percent > 0;
  if (spec->type == MS_TYPE_CHOICE && lacks_what_it_needs(self->sheet, column))
    return true;
  const char *const *choices = ms_column_choices(column->target);
  for (guint row = 0; choices && row < ms_sheet_n_rows(self->sheet); row++) {
    const char *text = ms_sheet_cell(self->sheet, column, row);
    n_misfits += *text && !strchr(text, ';') && !ms_word_is_among(text, choices);
  }
  double number = 0;
  for (guint row = 0; (spec->min || spec->max) && row < ms_sheet_n_rows(self->sheet); row++)
    n_misfits += ms_number_parse(ms_sheet_cell(self->sheet, column, row), &number) &&
                 ((spec->min && number < g_ascii_strtod(spec->min, NULL)) ||
                  (spec->max && number > g_ascii_strtod(spec->max, NULL)));
  return n_misfits > 0;
}

/* A join that the designer chose also changes a column that is there, and a reference widens to a
 * list.
 */
static void rejoin(const Settler *self, const MsImportColumn *column) {
  MsColumnSpec spec = *ms_column_spec(column->target);
  const MsTable *joined = ms_column_joined_table(column),
                *named = ms_column_named_table(column->target);
  const char *chosen = g_hash_table_lookup(self->sheet->options->joins, column->header);
  if (!ms_column_is_users(column->target))
    return;
  if (joined && (joined == named ? column->join.is_list : chosen != NULL)) {
    spec.type = column->join.is_list ? MS_TYPE_LIST : MS_TYPE_REF;
    spec.of = ms_table_name(joined);
  } else if (named && chosen && !*chosen) {
    spec.type = MS_TYPE_TEXT;
    spec.of = NULL;
  } else {
    return;
  }
  ms_edit_change_column(self->edit, column->target, &spec);
}

static void widen(const Settler *self, MsImportColumn *column) {
  MsColumnSpec spec = *ms_column_spec(column->target);
  spec.type = MS_TYPE_NUMBER;
  ms_edit_change_column(self->edit, column->target, &spec);
  ms_notes_add(self->sheet->notes, MS_NOTE_INFO, _("%s now takes fractions too."), spec.name);
}

static bool holds_huge_numbers(const MsSheetPlan *sheet, const MsImportColumn *column) {
  const GArray *unusual = column->profile.unusual;
  for (guint i = 0; i < unusual->len; i++) {
    const char *text = ms_sheet_cell(sheet, column, g_array_index(unusual, guint, i));
    if (ms_type_parse(MS_TYPE_INT, text, NULL).kind == MS_VALUE_ERROR &&
        ms_type_parse(MS_TYPE_NUMBER, text, NULL).kind == MS_VALUE_NUMBER)
      return true;
  }
  return false;
}

/* The setting changes every fight, so in an existing project it is the designer's choice. */
static void ask_for_fractions(const Settler *self, const MsImportColumn *column) {
  MsSheetPlan *sheet = self->sheet;
  if (ms_table_is_hidden(ms_document_table(self->plan->draft, MS_TABLE_GAME)))
    return;
  if (!self->plan->updates || sheet->options->fractions) {
    ms_edit_allow_fractions(self->edit);
    ms_notes_add(sheet->notes, MS_NOTE_INFO,
                 _("“%s” holds fractions or very large numbers, so fractions is now on in the "
                   "table “game”, and no hit is rounded."),
                 column->header);
  } else if (!sheet->needs_fractions) {
    ms_notes_add(sheet->notes, MS_NOTE_WARNING,
                 _("“%s” holds fractions or very large numbers, but this project’s hit points are "
                   "whole. To fight with them as they are, allow fractions (--fractions)."),
                 column->header);
  }
  sheet->needs_fractions = true;
}

static bool fit(const Settler *self, MsImportColumn *column, GError **error) {
  const MsProfile *profile = &column->profile;
  guint n_fractions;
  rejoin(self, column);
  if (!ms_column_read_numbers(self->sheet, column, &n_fractions, error))
    return false;
  const MsColumnSpec *spec = ms_column_spec(column->target);
  if (spec->fractional && spec->type == MS_TYPE_INT && profile->n_rolls + profile->n_dashed == 0 &&
      (profile->n_numbers + profile->n_formulas + profile->n_nothing) * 2 > profile->n_filled &&
      (n_fractions > 0 || holds_huge_numbers(self->sheet, column)))
    ask_for_fractions(self, column);
  guint n_words = ms_column_fit_words(self->plan, self->sheet, column);
  guint n_values = profile->n_filled - column->n_emptied;
  if (ms_column_spec(column->target)->type != MS_TYPE_INT)
    n_fractions = 0;
  if (n_fractions > 0 && ms_column_is_users(column->target)) {
    widen(self, column);
    n_fractions = 0;
  }

  /* Dice and fractions are kept as they are, in a column that the stat then reads. */
  guint n_rolls = profile->n_rolls + profile->n_dashed;
  bool is_stat =
      ms_sheet_holds_units(self->sheet) && (goes_to(column, "hp") || goes_to(column, "damage"));
  bool binds = is_stat && n_rolls + n_fractions > 0 && profile->n_formulas == 0 &&
               (n_words - MIN(n_words, n_rolls)) * 2 <= n_values;
  if (binds) {
    displace(column);
    column->stands_in = true;
    column->has_fractions = n_fractions > n_rolls;
  } else if (is_mere_namesake(self, column, n_words + n_fractions) ||
             names_no_pictures(self->sheet, column)) {
    turn_away(self->sheet, column, false);
  } else if ((n_words + n_fractions) * 2 > n_values && !must_stay(self, column)) {
    turn_away(self->sheet, column, true);
  }
  return true;
}

static void lower_flags(MsSheetPlan *sheet, MsImportColumn *column) {
  for (guint row = 0; row < ms_sheet_n_rows(sheet); row++) {
    const char *text = ms_sheet_cell(sheet, column, row);
    if (*text == 'T' || (*text == 'F' && !ms_word_is_error(text)))
      ms_sheet_replace(sheet, column, row, *text == 'T' ? "true" : "false");
  }
}

static MsType infer_type(MsSheetPlan *sheet, MsImportColumn *column) {
  const MsProfile *profile = &column->profile;
  if (profile->n_filled > 0 && ms_sheet_has_lists(sheet, column))
    return MS_TYPE_LIST;
  if (column->stands_in)
    return column->has_fractions ? MS_TYPE_NUMBER : MS_TYPE_ROLL;

  MsInference inference = {0};
  ms_inference_add(&inference, profile->n_plain_whole ? "1" : NULL);
  ms_inference_add(&inference, profile->n_plain_decimal ? "0.5" : NULL);
  for (guint i = 0; i < profile->unusual->len; i++)
    ms_inference_add(&inference,
                     ms_sheet_cell(sheet, column, g_array_index(profile->unusual, guint, i)));
  MsType type = ms_inference_type(&inference);
  if (type == MS_TYPE_BOOL)
    lower_flags(sheet, column);
  if (type == MS_TYPE_TEXT && column->index != MS_DERIVED) {
    g_clear_pointer(&column->texts, g_free);
    column->n_emptied = 0;
  }
  return type;
}

char *ms_sheet_dup_own_column_name(const MsSheetPlan *sheet, const char *header) {
  const MsColumn *taken = ms_table_find_column(sheet->table, header);
  return g_strconcat(header, taken && !ms_column_is_users(taken) ? MS_IMPORTED_SUFFIX : "", NULL);
}

/* A name that no built-in column has, and that no other column of the sheet goes to. */
static char *dup_target_name(const MsSheetPlan *sheet, const MsImportColumn *column) {
  const char *recalled =
      column->stands_in ? g_hash_table_lookup(sheet->recalled.stand_ins, column->header) : NULL;
  g_autofree char *wanted = g_strdup(column->chosen_name ? column->chosen_name
                                     : recalled          ? recalled
                                                         : column->header);
  for (char *c = wanted; *c; c++)
    if (*c == ';' || g_ascii_iscntrl(*c))
      *c = '_';
  const MsColumn *taken = ms_sheet_find_column(sheet, wanted);
  const char *suffix = "";
  if (taken && !ms_column_is_users(taken) && column->stands_in)
    suffix = column->has_fractions ? "_exact" : "_dice";
  else if (taken && !ms_column_is_users(taken) && !keeps_its_name(column))
    suffix = MS_IMPORTED_SUFFIX;

  char *name = g_strconcat(wanted, suffix, NULL);
  for (guint number = 2;; number++) {
    taken = ms_table_find_column(sheet->table, name);
    if (!taken || !ms_sheet_find_target(sheet, taken))
      return name;
    g_free(name);
    name = g_strdup_printf("%s%s_%u", wanted, suffix, number);
  }
}

static const MsColumnSpec *declared_spec(const MsSheetPlan *sheet, const MsImportColumn *column) {
  const MsTable *table = sheet->raw->table;
  const MsColumn *declared = table ? ms_table_find_column(table, column->header) : NULL;
  return declared && ms_column_is_users(declared) ? ms_column_spec(declared) : NULL;
}

/* A file that is read again goes straight to its columns, and must still read as it first did. */
static void recall_stand_in(const MsSheetPlan *sheet, MsImportColumn *column) {
  const char *name = g_hash_table_lookup(sheet->options->stand_ins, column->header);
  MsColumn *stat = name ? ms_table_find_column(sheet->table, name) : NULL;
  if (stat) {
    column->stands_in = true;
    column->resembled = stat;
  }
}

static bool give_target(const Settler *self, MsImportColumn *column, GError **error) {
  MsSheetPlan *sheet = self->sheet;
  g_autofree char *name = dup_target_name(sheet, column);
  column->target = ms_sheet_find_column(sheet, name);
  if (column->target == column->resembled && keeps_its_name(column))
    column->target = NULL;
  if (column->target)
    return fit(self, column, error);

  const MsColumnSpec *declared = declared_spec(sheet, column);
  MsColumnSpec spec = declared ? *declared : (MsColumnSpec){0};
  const MsTable *joined = declared ? NULL : ms_column_joined_table(column);
  if (joined) {
    spec = (MsColumnSpec){name, column->join.is_list ? MS_TYPE_LIST : MS_TYPE_REF,
                          .of = ms_table_name(joined)};
    column->target = ms_edit_add_column(self->edit, sheet->table, &spec);
    column->is_new = true;
    return !column->target || fit(self, column, error);
  }
  recall_stand_in(sheet, column);
  guint n_fractions = 0;
  if (!declared && !ms_column_read_numbers(sheet, column, &n_fractions, error))
    return false;
  column->has_fractions = n_fractions > column->profile.n_rolls + column->profile.n_dashed;
  spec.name = name;
  spec.type = declared ? spec.type : infer_type(sheet, column);
  column->target = ms_edit_add_column(self->edit, sheet->table, &spec);
  column->is_new = true;
  return true;
}

/* Familiar headers can mislead: one game's Speed is a delay in milliseconds. */
static void note_strange_unit(MsSheetPlan *sheet, const MsImportColumn *column) {
  int strange = goes_to(column, "radius")                                 ? 8
                : goes_to(column, "range")                                ? 30
                : goes_to(column, "speed") || goes_to(column, "cooldown") ? 50
                                                                          : 0;
  if (!ms_sheet_holds_units(sheet) || strange == 0)
    return;
  guint n_strange = 0;
  for (guint row = 0; row < ms_sheet_n_rows(sheet); row++)
    n_strange += g_ascii_strtod(ms_sheet_cell(sheet, column, row), NULL) >= strange;
  if (n_strange * 2 > column->profile.n_filled)
    ms_notes_add(sheet->notes, MS_NOTE_WARNING,
                 _("“%s” is mostly %d or more, but %s is in %s. If the game means another unit, "
                   "bind %s to a formula."),
                 column->header, strange, ms_column_name(column->target),
                 _(ms_column_spec(column->target)->unit), ms_column_name(column->target));
}

static void note_readings(MsSheetPlan *sheet, const MsImportColumn *column) {
  const MsProfile *profile = &column->profile;
  if (column->n_emptied > 0)
    ms_notes_add(
        sheet->notes, MS_NOTE_INFO,
        ngettext("In “%s”, %u cell that stands for nothing, as “-” or “None” does, is empty.",
                 "In “%s”, %u cells that stand for nothing, as “-” or “None” does, are empty.",
                 column->n_emptied),
        column->header, column->n_emptied);
  /* One example for each column whose numbers could be taken another way. */
  for (guint i = 0; column->texts && profile->n_numbers > 0 && i < profile->unusual->len; i++) {
    guint row = g_array_index(profile->unusual, guint, i);
    const char *text = ms_sheet_raw_cell(sheet, column->index, row), *read = column->texts[row];
    MsNumeral numeral;
    char plain[MS_NUMERAL_SIZE];
    bool is_negative = ms_numeral_unbracket(text, plain) != text;
    bool is_example = profile->n_bracketed + profile->n_minus_last > 0
                          ? is_negative
                          : ms_numeral_read_either(text, column->mark, &numeral) &&
                                (numeral.grouped || numeral.percent || strchr(text, ','));
    if (read && is_example) {
      ms_notes_add(sheet->notes, is_negative ? MS_NOTE_WARNING : MS_NOTE_INFO,
                   _("In “%s”, numbers such as %s are read as %s."), column->header, text, read);
      break;
    }
  }
  note_strange_unit(sheet, column);
}

/* A project's own cells are never tidied, and its columns come as they are declared. */
static bool settle_typed(const Settler *self, GError **error) {
  for (guint i = 0; i < self->sheet->columns->len && !ms_edit_error(self->edit); i++) {
    MsImportColumn *column = self->sheet->columns->pdata[i];
    const MsColumnSpec *declared = declared_spec(self->sheet, column);
    if (column->target && declared && ms_column_is_users(column->target))
      ms_edit_change_column(self->edit, column->target, declared);
    else if (!column->target && !ms_column_is_left_out(column) && !give_target(self, column, error))
      return false;
  }
  return true;
}

bool ms_sheet_settle_values(MsImportPlan *plan, MsSheetPlan *sheet, MsEdit *edit, GError **error) {
  Settler self = {plan, sheet, edit};
  ms_sheet_profile(sheet);
  if (sheet->raw->kind == MS_RAW_TYPED)
    return settle_typed(&self, error);

  /* What a word for nothing becomes depends on whether the rows have parents. */
  MsImportColumn *parents = ms_sheet_find_role(sheet, MS_ROLE_PARENT);
  if (parents && !fit(&self, parents, error))
    return false;
  for (guint i = 0; i < sheet->columns->len; i++) {
    MsImportColumn *column = sheet->columns->pdata[i];
    if (!column->target || column == sheet->key || column == parents)
      continue;
    if (g_hash_table_contains(sheet->options->bindings, ms_column_name(column->target)))
      displace(column);
    else if (!fit(&self, column, error))
      return false;
  }
  ms_sheet_find_inputs(sheet);
  for (guint i = 0; i < sheet->columns->len && !ms_edit_error(edit); i++) {
    MsImportColumn *column = sheet->columns->pdata[i];
    if (!column->target && !ms_column_is_left_out(column) && !give_target(&self, column, error))
      return false;
    if (column->target)
      note_readings(sheet, column);
  }
  ms_sheet_settle_blanks(sheet);
  return true;
}
