/* The menus of a cell and of a column. */
#include "model/new-builtins.h"
#include "sheet/cell-problem.h"
#include "ui/commands/commands.h"
#include "ui/grid/grid-private.h"
#include "ui/grid/picker.h"
#include "ui/grid/tick-list.h"
#include "ui/widgets/menus.h"

#include <glib/gi18n.h>

static void add_item(GMenu *menu, const char *label, const char *action, int argument) {
  g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);

  g_menu_item_set_action_and_target(item, action, "i", argument);
  g_menu_append_item(menu, item);
}

static GMenu *add_section(GMenu *menu) {
  g_autoptr(GMenu) section = g_menu_new();

  g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
  return section; /* the menu keeps it */
}

static void add_hidden_fields(MsGrid *self, GMenu *section) {
  g_autoptr(GPtrArray) fields = ms_view_dup_all_fields(self->view);
  g_autoptr(GMenu) hidden = g_menu_new();

  if (fields->len == ms_view_n_fields(self->view))
    return;
  add_item(hidden, _("_All"), "grid.show", -1);
  GMenu *names = add_section(hidden);
  for (guint i = 0; i < fields->len; i++) {
    const MsField *field = fields->pdata[i];
    if (field->hidden)
      ms_menu_append_plain(names, ms_view_field_title(self->view, field), "grid.show",
                           g_variant_new_int32((int)i));
  }
  g_menu_append_submenu(section, _("_Show Hidden"), G_MENU_MODEL(hidden));
}

static void add_layout_items(MsGrid *self, GMenu *section) {
  guint index = ms_view_cursor(self->view).field;
  const MsField *next = ms_view_field(self->view, index + 1);
  bool extra = !ms_view_cursor_field(self->view)->column;

  add_item(section, _("Fit _Width"), "grid.fit", 0);
  if (index > 1 && extra == !ms_view_field(self->view, index - 1)->column)
    add_item(section, _("Move _Left"), "grid.move", -1);
  if (index > 0 && next && extra == !next->column)
    add_item(section, _("Move _Right"), "grid.move", 1);
  if (index > 0)
    add_item(section, _("_Hide"), "grid.hide", 0);
  add_item(section, _("Hide _Unused Columns"), "grid.hide-unused", 0);
  add_hidden_fields(self, section);
  add_item(section, _("Reset Layou_t"), "grid.reset", 0);
}

static void show_under_header(MsGrid *self, GtkWidget *popover) {
  MsSpot under_header = {ms_grid_line_at(self, self->header_height + self->row_height),
                         ms_view_cursor(self->view).field};
  GdkRectangle area = ms_grid_reveal_cell(self, under_header);

  area.y = 0;
  ms_grid_show_popover(self, popover, area);
}

void ms_grid_show_header_menu(MsGrid *self) {
  const MsField *field = ms_view_cursor_field(self->view);
  g_autoptr(GMenu) menu = g_menu_new();
  GMenu *section = add_section(menu);

  add_item(section, _("Sort _Ascending"), "grid.sort", 1);
  add_item(section, _("Sort _Descending"), "grid.sort", -1);
  if (ms_view_sort_field(self->view, NULL))
    add_item(section, _("_Clear Sort"), "grid.sort", 0);
  if (ms_view_owner(self->view) == MS_NO_ROW) {
    add_item(section, _("Filter by _Values…"), "grid.tick", 0);
    add_item(section, _("_Filter by Formula…"), "grid.filter", 0);
  }
  if (field->heat || ms_view_field_is_numeric(self->view, field))
    add_item(section, field->heat ? _("Remove Heat C_olours") : _("Heat C_olours"), "grid.heat", 0);
  if (ms_view_cursor(self->view).field == 0 && ms_view_is_tree(self->view)) {
    add_item(section, _("F_old All Families"), "grid.fold-all", true);
    add_item(section, _("Unfold All Fam_ilies"), "grid.fold-all", false);
  }
  add_layout_items(self, add_section(menu));
  section = add_section(menu);
  add_item(section, _("_New Column…"), "grid.add-column", 0);
  if (field->column && ms_column_is_users(field->column)) {
    add_item(section, _("_Edit Column…"), "grid.edit-column", 0);
    if (ms_place_hidden_builtin((MsPlace){ms_view_table(self->view), field->column, MS_NO_ROW})
            .table)
      add_item(section, _("Use as _Built-in…"), "grid.use-as-builtin", false);
    add_item(section, _("Delete Colu_mn"), "grid.delete-column", 0);
  }
  show_under_header(self, gtk_popover_menu_new_from_model(G_MENU_MODEL(menu)));
}

void ms_grid_show_ticks(MsGrid *self) {
  show_under_header(self, ms_tick_list_new(self->view, ms_view_cursor_field(self->view)));
}

static void prepend_fixes(MsGrid *self, GMenu *menu) {
  MsProblem problem = ms_place_problem(ms_workspace_cursor(self->workspace));
  if (problem.code == MS_PROBLEM_NONE)
    return;
  g_auto(GStrv) fixes = ms_problem_dup_fixes(&problem);
  g_autoptr(GMenu) section = g_menu_new();

  for (int i = 0; fixes[i]; i++)
    ms_menu_append_plain(section, fixes[i], "grid.fix", g_variant_new_int32(i));
  g_menu_prepend_section(menu, NULL, G_MENU_MODEL(section));
}

void ms_grid_show_cell_menu(MsGrid *self, GdkRectangle at) {
  g_autoptr(GMenuModel) menu = ms_commands_menu();
  MsPlace row = {ms_view_table(self->view), NULL, ms_view_cursor_row(self->view)};
  if (row.row != MS_NO_ROW && ms_place_hidden_builtin(row).table)
    add_item(add_section(G_MENU(menu)), _("Use as _Built-in…"), "grid.use-as-builtin", true);
  prepend_fixes(self, G_MENU(menu));

  ms_grid_show_popover(self, gtk_popover_menu_new_from_model(menu), at);
}

static void picked(MsGrid *self, const char *text) {
  ms_grid_enter(self, text, ms_view_n_selected_fields(self->view) == 1);
}

void ms_grid_show_picker(MsGrid *self) {
  GtkWidget *picker = ms_picker_new(self->workspace, ms_view_cursor_column(self->view),
                                    ms_view_cursor_row(self->view));

  g_signal_connect_swapped(picker, "picked", G_CALLBACK(picked), self);
  ms_grid_show_popover(self, picker, ms_grid_reveal_cell(self, ms_view_cursor(self->view)));
}
