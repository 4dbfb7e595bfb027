/* A form's fields. */
#include "model/game.h"
#include "model/players.h"
#include "model/schema-groups.h"
#include "sheet/cell-look.h"
#include "sheet/row-form-private.h"

#include <glib/gi18n.h>

static void clear_line(MsFormLine *line) {
  g_free(line->title);
  g_free(line->detail);
  g_free(line->formula);
  g_free(line->trouble);
}

void ms_row_form_add(MsRowForm *form, MsFormLine line) {
  g_array_append_val(form->lines, line);
}

/* A problem has to be in reach, and so has any cell of a table that has no sheet to go to. */
static bool is_shown(const MsRowForm *form, const MsColumn *column) {
  const MsTable *table = ms_column_table(column);
  bool timed = ms_document_timing_uses(ms_table_document(table), ms_column_spec(column)->timings);

  for (guint i = 0; i < form->n_rows; i++)
    if ((timed && ms_cell_is_used(column, form->rows[i])) ||
        ms_cell_problem(column, form->rows[i]) != MS_PROBLEM_NONE)
      return true;
  return ms_table_has_one_row(table) && ms_view_cursor_column(form->view) == column;
}

static void describe_source(MsFormLine *line, MsRow row) {
  MsColumn *column = line->column;
  MsTable *table = ms_column_table(column);
  MsSource source = ms_cell_source(column, row);
  MsPlace of_breed = ms_cell_from_breed(column, row);

  if (of_breed.column) {
    line->target = of_breed;
    line->detail = ms_cell_dup_origin(column, row);
  } else if (source.holder == MS_NO_ROW) {
    line->detail = source.text ? g_strdup(_("default")) : NULL;
  } else if (source.holder != row) {
    g_autofree char *holder = ms_row_dup_label(table, source.holder);
    line->target = (MsPlace){table, column, source.holder};
    /* Translators: the ancestor that a value is inherited from. */
    line->detail = g_strdup_printf(_("from %s"), holder);
  } else if (ms_cell_look(column, row).origin != MS_ORIGIN_OWN) {
    line->target = (MsPlace){table, column, ms_cell_source_above(column, row).holder};
    g_autofree char *holder = ms_row_dup_label(table, line->target.row);
    /* Any value but a number would crowd out the ancestor's name. */
    line->detail = ms_type_is_numeric(ms_column_spec(column)->type)
                       ? ms_cell_dup_origin(column, row)
                       : g_strdup_printf(_("overrides %s"), holder);
  }
}

static void describe_cell(MsFormLine *line, MsRow row) {
  MsSource source = ms_cell_final_source(line->column, row);
  MsProblemCode problem = ms_cell_look(line->column, row).problem;

  describe_source(line, row);
  /* A rule is shown as its text already. */
  if (source.formula && ms_column_spec(line->column)->type != MS_TYPE_RULE)
    line->formula = g_strdup(source.text);
  line->trouble = ms_cell_dup_trouble(line->column, row);
  line->is_warning = problem != MS_PROBLEM_NONE && !ms_problem_code_is_error(problem);
}

static void add_field(MsRowForm *form, MsColumn *column) {
  MsFormLine line = {MS_FORM_FIELD, g_strdup(ms_column_name(column)), .column = column};
  g_autofree char *first = NULL;

  if (form->n_selected == 1)
    describe_cell(&line, form->rows[0]);
  else
    first = ms_value_dup_text(ms_cell_final_value(column, form->rows[0]));
  for (guint i = 0; i < form->n_rows; i++) {
    g_autofree char *other =
        i > 0 ? ms_value_dup_text(ms_cell_final_value(column, form->rows[i])) : NULL;
    line.differs |= other && g_strcmp0(first, other) != 0;
    line.can_reset |=
        ms_column_spec(column)->role == MS_ROLE_VALUE && ms_cell_text(column, form->rows[i]);
  }
  ms_row_form_add(form, line);
}

static void add_fields(MsRowForm *form) {
  const MsTable *table = ms_view_table(form->view);
  guint n_columns = ms_table_n_columns(table);
  g_autofree guint *groups = g_new(guint, n_columns);

  for (guint i = 0; i < n_columns; i++)
    groups[i] = ms_column_group(ms_table_column(table, i));
  for (guint group = 0; ms_schema_group(group); group++) {
    const char *heading = ms_schema_group(group)->title;
    for (guint i = 0; i < n_columns; i++) {
      if (groups[i] != group || !is_shown(form, ms_table_column(table, i)))
        continue;
      if (heading)
        ms_row_form_add(form, (MsFormLine){MS_FORM_HEADING, g_strdup(_(heading))});
      heading = NULL;
      add_field(form, ms_table_column(table, i));
    }
  }
}

MsRowForm *ms_row_form_new(MsView *view, guint max_rows) {
  MsRowForm *form = g_new0(MsRowForm, 1);
  g_autoptr(GArray) selected = ms_view_dup_selected_rows(view);

  form->view = view;
  form->lines = g_array_new(FALSE, FALSE, sizeof(MsFormLine));
  g_array_set_clear_func(form->lines, (GDestroyNotify)clear_line);
  form->n_selected = selected->len;
  form->n_rows = MIN(selected->len, CLAMP(max_rows, 2, MS_MAX_COMPARED));
  for (guint i = 0; i < form->n_rows; i++)
    form->rows[i] = g_array_index(selected, MsRow, i);
  if (form->n_rows > 0)
    add_fields(form);
  if (form->n_rows == 1)
    ms_row_form_add_links(form);
  return form;
}

void ms_row_form_free(MsRowForm *form) {
  g_array_unref(form->lines);
  g_free(form);
}

const MsFormLine *ms_row_form_line(const MsRowForm *form, guint index) {
  return index < form->lines->len ? &g_array_index(form->lines, MsFormLine, index) : NULL;
}

guint ms_row_form_find(const MsRowForm *form, const MsColumn *column) {
  for (guint i = 0; column && i < form->lines->len; i++)
    if (ms_row_form_line(form, i)->column == column)
      return i;
  return MS_NOT_SHOWN;
}

MsRange *ms_row_form_dup_range(const MsRowForm *form, MsColumn *column, MsRow row) {
  MsRange *range = ms_range_new(ms_view_table(form->view));

  g_ptr_array_add(range->columns, column);
  if (row != MS_NO_ROW)
    g_array_append_val(range->rows, row);
  else {
    g_autoptr(GArray) selected = ms_view_dup_selected_rows(form->view);
    g_array_append_vals(range->rows, selected->data, selected->len);
  }
  return range;
}

void ms_edit_type_field(MsEdit *edit, const MsRange *range, const char *text) {
  MsColumn *column = range->columns->pdata[0];
  g_autoptr(MsRange) left = ms_range_new(range->table);

  if (!ms_table_exists(range->table) || !ms_column_exists(column))
    return;
  g_ptr_array_add(left->columns, column);
  for (guint i = 0; i < range->rows->len; i++)
    if (ms_row_exists(range->table, ms_range_row(range, i)))
      g_array_append_vals(left->rows, &ms_range_rows(range)[i], 1);
  if (left->rows->len > 1 && ms_column_spec(column)->role == MS_ROLE_NAME)
    ms_edit_refuse(edit, MS_ERROR_INVALID, _("Each row needs a name of its own"));
  else
    ms_edit_type_all(edit, left, text);
}

static void add_part(GString *words, const char *separator, const char *part) {
  if (part && *part)
    g_string_append_printf(words, "%s%s", separator, part);
}

char *ms_row_form_dup_words(const MsRowForm *form, const MsFormLine *line, MsRow row,
                            const char *separator) {
  GString *words = g_string_new(line->title);

  if (line->kind != MS_FORM_FIELD) {
    add_part(words, separator, line->detail);
  } else if (row == MS_NO_ROW) {
    g_autofree char *all = g_strdup_printf(_("all %u selected rows"), form->n_selected);
    add_part(words, separator, all);
    add_part(words, separator, line->differs ? _("they differ") : NULL);
  } else {
    const MsField *field = ms_view_find_field(form->view, line->column);
    g_autofree char *label = ms_row_dup_label(ms_view_table(form->view), row);
    g_autofree char *remarks = ms_view_dup_cell_tooltip(form->view, field, row);
    g_auto(GStrv) parts = g_strsplit(remarks ? remarks : "", "\n", -1);
    g_autoptr(GString) value = g_string_new(NULL);
    ms_view_get_text(form->view, field, row, value);
    add_part(words, separator, form->n_rows > 1 ? label : NULL);
    add_part(words, separator, value->len > 0 ? value->str : _("empty"));
    for (char **part = parts; *part; part++)
      add_part(words, separator, *part);
  }
  return g_string_free(words, FALSE);
}
