/* The first rows as they will resolve, under a menu for each column that says where it goes. */
#include "model/cell.h"
#include "model/problem.h"
#include "ui/import/import-private.h"
#include "ui/import/preview-cells.h"
#include "ui/widgets/menus.h"

#include <glib/gi18n.h>
#include <string.h>

enum { PREVIEW_ROWS = 40, PREVIEW_COLUMNS = 60, LONGEST_CELL = 24 };
enum { SOURCE_LINE, TARGET_LINE, TYPE_LINE, CELLS_LINE };

typedef struct {
  bool updates; /* the import goes into a project that exists */
  const MsSheetPlan *sheet;
  const MsTable *result, *before; /* either may be NULL */
  GArray *rows;                   /* guint: the data rows shown */
  GtkGrid *grid;
  gint next_place;
} Preview;

static MsRow result_row(const Preview *self, guint row) {
  return self->result ? g_array_index(self->sheet->outcome.rows, MsRow, row) : MS_NO_ROW;
}

static bool was_there(const Preview *self, MsRow row) {
  return self->before && row < ms_table_row_limit(self->before) && ms_row_exists(self->before, row);
}

/* What changes comes first, then what is new, then the rest. */
static void choose_rows(Preview *self) {
  const GArray *changed = self->sheet->outcome.changed;
  if (self->result && changed->len > 0)
    g_array_append_vals(self->rows, changed->data, MIN(changed->len, PREVIEW_ROWS));
  guint n_changed = self->rows->len;
  for (guint pass = 0; pass < 2; pass++) {
    guint next_changed = 0;
    for (guint row = 0; row < ms_sheet_n_rows(self->sheet) && self->rows->len < PREVIEW_ROWS;
         row++) {
      MsRow id = result_row(self, row);
      if (next_changed < n_changed && g_array_index(changed, guint, next_changed) == row)
        next_changed++;
      else if ((id == MS_NO_ROW || was_there(self, id)) == (pass == 1))
        g_array_append_val(self->rows, row);
    }
  }
}

static GtkWidget *attach_label(Preview *self, gint line, const char *text, const char *css_class) {
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "yalign", 0.0, NULL);
  gtk_widget_add_css_class(label, css_class);
  gtk_grid_attach(self->grid, label, self->next_place, line, 1, 1);
  return label;
}

static GtkWidget *attach_cells(Preview *self, const char *markup, bool is_numeric) {
  GtkWidget *cells = ms_preview_cells_new(markup, is_numeric);
  gtk_grid_attach(self->grid, cells, self->next_place++, CELLS_LINE, 1, 1);
  return cells;
}

static void add_line_numbers(Preview *self) {
  g_autoptr(GString) markup = g_string_new(NULL);
  for (guint i = 0; i < self->rows->len; i++) {
    guint row = g_array_index(self->rows, guint, i);
    MsRow id = result_row(self, row);
    const char *state = "";
    if (self->result && i < self->sheet->outcome.changed->len)
      state = _("changed");
    else if (self->updates && id != MS_NO_ROW && !was_there(self, id))
      state = _("new");
    g_autofree char *line =
        g_markup_printf_escaped("%s%s%s%u", i ? "\n" : "", state, *state ? " · " : "",
                                ms_sheet_raw_row(self->sheet, row)->line);
    g_string_append(markup, line);
  }
  attach_label(self, SOURCE_LINE, _("From"), "dim-label");
  gtk_label_set_yalign(GTK_LABEL(attach_label(self, TARGET_LINE, _("To"), "dim-label")), 0.5F);
  gtk_widget_add_css_class(attach_cells(self, markup->str, true), "dim-label");
}

static void append_cell(const Preview *self, const MsImportColumn *column, const MsColumn *result,
                        guint row, GString *markup) {
  MsRow id = result ? result_row(self, row) : MS_NO_ROW;
  const char *style = "alpha='78%'", *mark = "";
  g_autofree char *text = NULL;
  if (id == MS_NO_ROW) {
    text = g_strdup(ms_sheet_cell(self->sheet, column, row));
  } else {
    const char *typed = ms_cell_text(result, id);
    const MsColumn *old =
        was_there(self, id) ? ms_table_find_column(self->before, ms_column_name(result)) : NULL;
    bool is_bad =
        ms_cell_problem(result, id) && ms_problem_code_is_error(ms_cell_problem(result, id));
    text = is_bad ? g_strdup(typed ? typed : "") : ms_value_dup_text(ms_cell_value(result, id));
    if (is_bad) {
      style = "underline='error'";
      mark = "⚠ ";
    } else if (was_there(self, id) && g_strcmp0(old ? ms_cell_text(old, id) : NULL, typed) != 0) {
      style = "weight='bold' underline='single'";
    } else if (typed) {
      style = "";
    }
  }
  g_autofree char *shown = ms_import_dup_short(text, LONGEST_CELL);
  g_autofree char *escaped = g_markup_escape_text(*shown ? shown : " ", -1);
  g_string_append_printf(markup, "%s<span %s>%s</span>", mark, style, escaped);
}

static void append_target(GMenu *menu, const char *label, const char *header, const char *name) {
  ms_menu_append_plain(menu, label, "import.map", g_variant_new("(ss)", header, name));
}

static void fill_menu(GtkMenuButton *button, gpointer header) {
  const MsSheetPlan *sheet =
      ms_import_dialog_sheet(MS_IMPORT_DIALOG(gtk_widget_get_root(GTK_WIDGET(button))));
  if (!sheet || !sheet->table || gtk_menu_button_get_menu_model(button))
    return;
  g_autoptr(GMenu) menu = g_menu_new();
  g_autoptr(GMenu) targets = g_menu_new();
  g_autofree char *own = ms_sheet_dup_own_column_name(sheet, header);
  append_target(menu, _("A Column of Its Own"), header, own);
  append_target(menu, _("Leave Out"), header, "");
  for (guint i = 0; i < ms_table_n_columns(sheet->table); i++) {
    const MsColumn *target = ms_table_column(sheet->table, i);
    const MsImportColumn *source = ms_sheet_find_target(sheet, target);
    if (!source || !source->is_new)
      append_target(targets, ms_column_name(target), header, ms_column_name(target));
  }
  g_menu_append_section(menu, NULL, G_MENU_MODEL(targets));
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void add_heading(Preview *self, const MsImportColumn *column) {
  const MsImportColumn *source = column->repeats ? column->repeats : column;
  g_autofree char *from = ms_import_dup_short(source->header, LONGEST_CELL);
  g_autofree char *to = ms_import_dup_short(
      column->target ? ms_column_name(column->target) : _("left out"), LONGEST_CELL);
  attach_label(self, SOURCE_LINE, from, "dim-label");
  if (column->formula || column == self->sheet->key || !self->sheet->table) {
    GtkWidget *label = attach_label(self, TARGET_LINE, self->sheet->table ? to : "", "heading");
    gtk_label_set_yalign(GTK_LABEL(label), 0.5F);
  } else {
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "label", to, "halign", GTK_ALIGN_START,
                                     "has-frame", false, NULL);
    g_autofree char *tip = g_strdup_printf(_("Choose where “%s” goes"), column->header);
    gtk_widget_set_tooltip_text(button, tip);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), fill_menu,
                                          g_strdup(column->header), g_free);
    gtk_grid_attach(self->grid, button, self->next_place, TARGET_LINE, 1, 1);
  }
  if (!column->target)
    return;
  const char *type = ms_type_name(ms_column_spec(column->target)->type);
  g_autofree char *caption = column->is_new ? g_strdup_printf(_("new %s"), type) : g_strdup(type);
  gtk_widget_add_css_class(attach_label(self, TYPE_LINE, caption, "caption"), "dim-label");
}

static void add_column(Preview *self, const MsImportColumn *column) {
  const MsColumn *result = column->target && self->result
                               ? ms_table_find_column(self->result, ms_column_name(column->target))
                               : NULL;
  g_autoptr(GString) markup = g_string_new(NULL);
  for (guint i = 0; i < self->rows->len; i++) {
    g_string_append(markup, i ? "\n" : "");
    append_cell(self, column, result, g_array_index(self->rows, guint, i), markup);
  }
  add_heading(self, column);
  attach_cells(self, markup->str, result && ms_type_is_numeric(ms_column_spec(result)->type));
}

/* The index of the first column with letters past ASCII among the rows shown, which tell whether
 * the encoding is right; else past the last. */
static guint find_telling_column(const Preview *self) {
  const MsSheetPlan *sheet = self->sheet;
  for (guint i = 0; sheet->source && sheet->source->encoding && i < sheet->columns->len; i++)
    for (guint k = 0; k < self->rows->len; k++)
      if (!g_str_is_ascii(
              ms_sheet_cell(sheet, sheet->columns->pdata[i], g_array_index(self->rows, guint, k))))
        return i;
  return sheet->columns->len;
}

/* The key, that column and the built-in ones, and then the rest in the file's order. */
static GPtrArray *dup_shown_columns(const Preview *self) {
  const MsSheetPlan *sheet = self->sheet;
  guint telling = find_telling_column(self);
  GPtrArray *columns = g_ptr_array_new();
  for (guint pass = 0; pass < 3; pass++) {
    for (guint i = 0; i < sheet->columns->len; i++) {
      MsImportColumn *column = sheet->columns->pdata[i];
      bool is_built_in = column->target && !ms_column_is_users(column->target);
      guint turn = column == sheet->key ? 0 : 2 - (is_built_in || i == telling);
      if (turn == pass && !(column->is_folded && sheet->table))
        g_ptr_array_add(columns, column);
    }
  }
  return columns;
}

/* Laying out a thousand columns would take seconds after every choice. */
static void add_columns(Preview *self, guint most) {
  g_autoptr(GPtrArray) columns = dup_shown_columns(self);
  for (guint i = 0; i < MIN(columns->len, most); i++)
    add_column(self, columns->pdata[i]);
  if (columns->len <= most)
    return;
  guint count = columns->len - most;
  g_autofree char *label =
      g_strdup_printf(ngettext("%u More Column", "%u More Columns", count), count);
  gtk_grid_attach(self->grid,
                  g_object_new(GTK_TYPE_BUTTON, "label", label, "action-name", "import.show-more",
                               "valign", GTK_ALIGN_CENTER, "focus-on-click", false, NULL),
                  self->next_place, SOURCE_LINE, 1, CELLS_LINE);
}

void ms_import_preview_show(MsImportDialog *dialog) {
  g_autoptr(GArray) rows = g_array_new(false, false, sizeof(guint));
  Preview self = {.updates = dialog->dry_run->project != NULL,
                  .sheet = ms_import_dialog_sheet(dialog),
                  .result = ms_import_dialog_result(dialog),
                  .rows = rows,
                  .grid = GTK_GRID(gtk_grid_new())};
  gtk_widget_add_css_class(GTK_WIDGET(self.grid), "import-preview");
  if (self.result && dialog->dry_run->project)
    self.before = ms_document_find_table(dialog->dry_run->project, ms_table_name(self.result));
  bool has_columns = self.sheet && self.sheet->columns->len > 0;
  if (has_columns) {
    choose_rows(&self);
    add_line_numbers(&self);
    add_columns(&self, PREVIEW_COLUMNS + dialog->n_more_columns);
  }
  gtk_viewport_set_child(dialog->preview, GTK_WIDGET(self.grid));
  gtk_stack_set_visible_child_name(dialog->preview_stack,
                                   has_columns || !dialog->dry_run->plan ? "rows" : "nothing");
}

static void show_more(GtkWidget *widget, const char *action, GVariant *parameter) {
  MsImportDialog *self = MS_IMPORT_DIALOG(widget);
  self->n_more_columns = 2 * self->n_more_columns + PREVIEW_COLUMNS;
  ms_import_preview_show(self);
}

static void map_column(GtkWidget *widget, const char *action, GVariant *parameter) {
  MsImportDialog *self = MS_IMPORT_DIALOG(widget);
  MsSheetOptions *options = ms_import_dialog_options(self);
  const MsSheetPlan *sheet = ms_import_dialog_sheet(self);
  const char *header, *name;
  g_variant_get(parameter, "(&s&s)", &header, &name);
  if (!options || !sheet || !sheet->table)
    return;
  ms_sheet_options_choose_target(options, header, name,
                                 sheet->key ? ms_column_name(sheet->key->target) : NULL);
  ms_import_dialog_changed(self, false);
}

void ms_import_preview_install_actions(GtkWidgetClass *class) {
  gtk_widget_class_install_action(class, "import.map", "(ss)", map_column);
  gtk_widget_class_install_action(class, "import.show-more", NULL, show_more);
}
