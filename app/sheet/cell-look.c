#include "sheet/cell-look.h"

#include "base/number.h"
#include "model/game.h"
#include "model/players.h"

#include <glib/gi18n.h>
#include <math.h>

static MsValueOrigin origin_of(const MsColumn *column, MsRow row, MsSource source) {
  if (source.holder != row)
    return source.holder == MS_NO_ROW ? MS_ORIGIN_DEFAULT : MS_ORIGIN_INHERITED;
  if (ms_column_spec(column)->role != MS_ROLE_VALUE ||
      ms_cell_source_above(column, row).holder == MS_NO_ROW)
    return MS_ORIGIN_OWN;
  bool same = !source.formula && source.value.kind != MS_VALUE_ERROR &&
              ms_value_same(ms_cell_value(column, row), ms_cell_inherited_value(column, row));
  return same ? MS_ORIGIN_REDUNDANT : MS_ORIGIN_OVERRIDE;
}

/* A name is always in sight, so it also shows a target that its row misses. */
static MsProblem shown_problem(const MsColumn *column, MsRow row) {
  MsProblem problem = {(MsColumn *)column, row, ms_cell_problem(column, row)};
  if (problem.code != MS_PROBLEM_NONE || ms_column_spec(column)->role != MS_ROLE_NAME)
    return problem;
  return ms_row_missed_target(ms_column_table(column), row);
}

MsLook ms_cell_look(const MsColumn *column, MsRow row) {
  MsSource source = ms_cell_source(column, row);
  MsLook look = {.origin = origin_of(column, row, source),
                 .problem = shown_problem(column, row).code,
                 .computed = ms_cell_final_source(column, row).formula != NULL,
                 .unused = !ms_cell_is_used(column, row)};

  look.value = ms_cell_final_value(column, row);
  if (ms_cell_from_breed(column, row).column)
    look.origin = MS_ORIGIN_INHERITED;
  return look;
}

void ms_number_append_short(double number, GString *text) {
  char digits[MS_NUMBER_TEXT_SIZE];

  if (fabs(number) >= 1e9)
    number = round(number);
  else if (fabs(number) >= 0.01)
    number = round(number * 1e4) / 1e4;
  else
    number = g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.4g", number), NULL);
  g_string_append(text, ms_number_format(number, digits));
}

void ms_number_append_brief(double number, int n_digits, GString *text) {
  static const char *const THOUSANDS[] = {"", "k", "M", "B", "T"};
  char format[] = {'%', '.', (char)('0' + CLAMP(n_digits - 1, 0, 9)), 'e', '\0'};
  char digits[G_ASCII_DTOSTR_BUF_SIZE], shown[MS_NUMBER_TEXT_SIZE];

  char *mark = strchr(g_ascii_formatd(digits, sizeof digits, format, number), 'e');
  int exponent = mark ? (int)g_ascii_strtoll(mark + 1, NULL, 10) : 0;
  bool named = exponent >= -2 && exponent < 3 * (int)G_N_ELEMENTS(THOUSANDS);
  if (mark)
    g_snprintf(mark, sizeof digits - (gsize)(mark - digits), "e%d", named ? exponent % 3 : 0);
  g_string_append(text, ms_number_format(g_ascii_strtod(digits, NULL), shown));
  if (named)
    g_string_append(text, THOUSANDS[exponent / 3]);
  else
    g_string_append_printf(text, "e%d", exponent);
}

static void append_figure(const MsExtras *extras, guint extra, MsFigure figure, GString *text) {
  const MsExtraSpec *spec = &extras->specs[extra];
  int decimals = g_strcmp0(spec->suffix, "%") == 0 && spec->decimals == 1
                     ? ms_percent_decimals(figure.value)
                     : spec->decimals;
  char format[] = {'%', '.', (char)('0' + CLAMP(decimals, 0, 9)), 'f', '\0'};
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (figure.state != MS_FIGURE_READY) {
    g_string_append(text, figure.state == MS_FIGURE_PENDING ? "…" : "–");
    return;
  }
  g_string_append(text, figure.estimate ? "≈" : "");
  g_string_append(text, g_ascii_formatd(digits, sizeof digits, format, figure.value));
  g_string_append(text, spec->suffix ? spec->suffix : "");
}

void ms_view_get_text(MsView *view, const MsField *field, MsRow row, GString *text) {
  g_string_truncate(text, 0);
  if (!field->column) {
    MsExtras *extras = ms_view_extras(view);
    if (extras->read_words)
      ms_value_append(ms_view_value(view, field, row), text);
    else
      append_figure(extras, field->extra, extras->read(extras, field->extra, row), text);
    return;
  }
  MsSource source = ms_cell_final_source(field->column, row);
  MsValue value = ms_cell_final_value(field->column, row);
  if (value.kind == MS_VALUE_ERROR) {
    const char *typed = ms_cell_text(field->column, row);
    g_string_append(text, typed ? typed : "?");
  } else if (value.kind == MS_VALUE_NUMBER && source.formula) {
    ms_number_append_short(value.number, text);
  } else if (value.kind == MS_VALUE_COLOR && !source.formula) {
    g_string_append(text, source.text);
  } else if (value.kind == MS_VALUE_BAND && value.band->low == value.band->high) {
    /* A lone number is met by what is near it, which "65..65" would deny. */
    ms_value_append(MS_NUMBER(value.band->low), text);
  } else {
    ms_value_append(value, text);
  }
}

static char *dup_named(const MsColumn *column, const char *name) {
  const MsTable *table = ms_column_target(column);
  MsRow row = table ? ms_table_find_row(table, name) : MS_NO_ROW;
  return row == MS_NO_ROW ? NULL : ms_row_dup_display_name(table, row);
}

char *ms_cell_dup_display_name(const MsColumn *column, MsRow row) {
  if (ms_column_spec(column)->role == MS_ROLE_NAME)
    return ms_row_dup_display_name(ms_column_table(column), row);
  MsValue value = ms_cell_final_value(column, row);
  return value.kind == MS_VALUE_TEXT ? dup_named(column, value.text) : NULL;
}

char *ms_column_dup_item_text(const MsColumn *column, const char *item) {
  g_autofree char *shown = dup_named(column, item);
  return g_strjoin(" ", item, shown, NULL);
}

static char *dup_holder(const MsColumn *column, MsRow holder) {
  return ms_row_dup_label(ms_column_table(column), holder);
}

char *ms_cell_dup_origin(const MsColumn *column, MsRow row) {
  MsSource source = ms_cell_source(column, row);
  MsValueOrigin origin = origin_of(column, row, source);
  MsPlace of_breed = ms_cell_from_breed(column, row);

  if (of_breed.column)
    return g_strdup_printf(_("from the breed %s"), ms_row_name(of_breed.table, of_breed.row));
  if (origin == MS_ORIGIN_DEFAULT)
    return g_strdup(source.text ? _("the column’s default") : "");
  if (origin == MS_ORIGIN_OWN)
    return g_strdup("");
  if (origin == MS_ORIGIN_INHERITED) {
    g_autofree char *holder = dup_holder(column, source.holder);
    return g_strdup_printf(_("inherited from %s"), holder);
  }
  g_autofree char *above = dup_holder(column, ms_cell_source_above(column, row).holder);
  if (origin == MS_ORIGIN_REDUNDANT)
    return g_strdup_printf(_("the same as it would inherit from %s"), above);
  g_autofree char *replaced = ms_value_dup_text(ms_cell_inherited_value(column, row));
  return *replaced ? g_strdup_printf(_("overrides %s from %s"), replaced, above)
                   : g_strdup_printf(_("overrides %s"), above);
}

char *ms_cell_dup_trouble(const MsColumn *column, MsRow row) {
  MsProblem problem = shown_problem(column, row);

  if (problem.code != MS_PROBLEM_NONE)
    return ms_problem_dup_message(&problem);
  if (ms_cell_value(column, row).kind != MS_VALUE_ERROR)
    return NULL;
  problem = ms_cell_cause(column, row);
  if (problem.code == MS_PROBLEM_NONE)
    return NULL;
  g_autofree char *place = ms_problem_dup_place(&problem);
  g_autofree char *message = ms_problem_dup_message(&problem);
  return g_strdup_printf(_("No value, because of %s: %s"), place, message);
}

static void add_part(GString *text, const char *separator, const char *part) {
  if (part && *part)
    g_string_append_printf(text, "%s%s", text->len ? separator : "", part);
}

static void add_remarks(GString *text, const char *separator, const MsColumn *column, MsRow row) {
  g_autofree char *origin = ms_cell_dup_origin(column, row);
  g_autofree char *trouble = ms_cell_dup_trouble(column, row);
  MsSource source = ms_cell_final_source(column, row);

  add_part(text, separator, source.formula ? source.text : NULL);
  add_part(text, separator, origin);
  add_part(text, separator, trouble);
  if (!ms_cell_is_used(column, row))
    add_part(text, separator, _("This row’s kind does not use this column."));
}

char *ms_view_dup_cell_tooltip(MsView *view, const MsField *field, MsRow row) {
  MsExtras *extras = ms_view_extras(view);

  if (!field->column)
    return extras->dup_tooltip ? extras->dup_tooltip(extras, field->extra, row) : NULL;
  GString *text = g_string_new(NULL);
  add_remarks(text, "\n", field->column, row);
  if (ms_column_spec(field->column)->role == MS_ROLE_NAME &&
      ms_row_is_abstract(ms_view_table(view), row))
    add_part(text, "\n", _("Abstract: it only exists to be inherited from."));
  return g_string_free(text, text->len == 0);
}

static G_GNUC_PRINTF(2, 3) void add_line(GString *text, const char *format, ...) {
  va_list arguments;

  va_start(arguments, format);
  g_string_append_c(text, '\n');
  g_string_append_vprintf(text, format, arguments);
  va_end(arguments);
}

char *ms_view_dup_field_tooltip(MsView *view, const MsField *field) {
  GString *text = g_string_new(field->column ? ms_column_name(field->column)
                                             : ms_view_field_title(view, field));

  if (!field->column) {
    const MsExtraSpec *extra = &ms_view_extras(view)->specs[field->extra];
    add_part(text, "\n", extra->help);
    add_line(text, _("Read-only. In a filter, it is called %s."), extra->name);
    return g_string_free(text, FALSE);
  }
  const MsColumnSpec *spec = ms_column_spec(field->column);
  if (ms_column_unit(field->column))
    g_string_append_printf(text, " (%s)", ms_column_unit(field->column));
  add_part(text, "\n", ms_column_help(field->column));
  add_line(text, _("Takes %s."), ms_type_describe(spec->type));
  if (spec->of)
    add_line(text, _("Chosen from: %s"), spec->of);
  if (spec->min)
    add_line(text, _("At least: %s"), spec->min);
  if (spec->max)
    add_line(text, _("At most: %s"), spec->max);
  if (spec->default_text)
    add_line(text, _("Default: %s"), spec->default_text);
  return g_string_free(text, FALSE);
}

char *ms_view_dup_announcement(MsView *view) {
  const MsField *field = ms_view_cursor_field(view);
  MsRow row = ms_view_cursor_row(view);
  GString *text = g_string_new(ms_view_field_title(view, field));

  if (row == MS_NO_ROW) {
    add_part(text, ", ", _("new row"));
    return g_string_free(text, FALSE);
  }
  g_autofree char *label = ms_row_dup_label(ms_view_table(view), row);
  g_autoptr(GString) value = g_string_new(NULL);
  ms_view_get_text(view, field, row, value);
  add_part(text, ", ", label);
  if (!g_str_equal(label, value->str))
    add_part(text, ", ", value->len ? value->str : _("empty"));
  if (field->column)
    add_remarks(text, ", ", field->column, row);
  if (ms_view_is_tree(view) && ms_view_is_folded(view, row))
    add_part(text, ", ", _("folded"));
  return g_string_free(text, FALSE);
}
