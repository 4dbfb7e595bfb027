#include "ui/panels/owned-panel.h"

#include "base/number.h"
#include "sheet/listed-rows.h"
#include "sheet/owned-rows.h"
#include "ui/commands/commands.h"
#include "ui/grid/grid.h"
#include "ui/panels/effect-bar.h"
#include "ui/panels/inherited-drops.h"
#include "ui/panels/share-bar.h"
#include "ui/widgets/popups.h"

#include <glib/gi18n.h>
#include <math.h>

/* The column of shares beside the slots. */
typedef struct {
  MsExtras extras;
  MsExtraSpec spec;
  const MsTable *slots;
  MsSlotShares *shares; /* NULL unless an encounter is shown */
} ShareColumn;

typedef struct {
  MsWorkspace *workspace;
  GtkWidget *page, *grid;
  GtkWidget *whole; /* the page, with whatever goes beside it */
} Sheet;

struct _MsOwnedPanel {
  MsPanel parent_instance;
  GtkWidget *stack, *empty, *whose;
  GtkWidget *summary, *bar, *total, *total_icon, *fix_button, *all_button;
  Sheet sheets[MS_TABLE_USER]; /* by the kind of the owned table; each made when first shown */
  ShareColumn share_column;
  MsPlace owner;
};

G_DEFINE_FINAL_TYPE(MsOwnedPanel, ms_owned_panel, MS_TYPE_PANEL)

static MsFigure read_share(MsExtras *extras, guint extra, MsRow row) {
  const ShareColumn *column = (const ShareColumn *)extras;
  MsFigure figure = {MS_FIGURE_NONE};
  if (column->shares && ms_shares_of_slot(column->shares, column->slots, row, &figure.value))
    figure.state = MS_FIGURE_READY;
  return figure;
}

static void add_share_column(ShareColumn *column, MsView *view) {
  column->slots = ms_view_table(view);
  column->spec = (MsExtraSpec){"share", _("share"), "%", _("This slot’s part of the encounter"),
                               1,       .bar = true};
  column->extras = (MsExtras){&column->spec, 1, read_share};
  ms_view_set_extras(view, &column->extras);
}

static void confine(MsOwnedPanel *self, const Sheet *sheet) {
  MsView *view = ms_workspace_view(sheet->workspace);
  ms_view_confine(view, ms_table_effect_list(self->owner.table), self->owner.row);
  /* An empty sheet is typed into from its first columns, wherever the last one was left. */
  if (ms_view_n_lines(view) == 0 && ms_view_cursor(view).field == 0)
    ms_workspace_scroll(sheet->workspace, view)->x = 0;
}

static const Sheet *find_sheet(MsOwnedPanel *self, MsTable *table) {
  Sheet *sheet = &self->sheets[ms_table_kind(table)];
  if (sheet->workspace)
    return sheet;
  sheet->workspace = ms_workspace_new_nested(ms_panel_workspace(MS_PANEL(self)), table);
  confine(self, sheet);
  if (ms_table_kind(table) == MS_TABLE_SLOTS)
    add_share_column(&self->share_column, ms_workspace_view(sheet->workspace));
  sheet->grid = ms_grid_new(sheet->workspace);
  sheet->page = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  if (ms_table_kind(table) == MS_TABLE_EFFECTS)
    gtk_box_append(GTK_BOX(sheet->page), ms_effect_bar_new(sheet->workspace, sheet->grid));
  gtk_box_append(GTK_BOX(sheet->page), ms_commands_attach(sheet->page, sheet->workspace));
  gtk_box_append(GTK_BOX(sheet->page), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", sheet->grid,
                                                    "vexpand", TRUE, NULL));
  sheet->whole = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_widget_set_hexpand(sheet->page, TRUE);
  gtk_box_append(GTK_BOX(sheet->whole), sheet->page);
  if (ms_table_kind(table) == MS_TABLE_DROPS)
    gtk_box_append(GTK_BOX(sheet->whole),
                   ms_inherited_drops_new(ms_panel_workspace(MS_PANEL(self))));
  gtk_stack_add_child(GTK_STACK(self->stack), sheet->whole);
  return sheet;
}

static char *dup_total(const MsSlotShares *shares) {
  char sum[MS_NUMBER_TEXT_SIZE], total[MS_NUMBER_TEXT_SIZE];
  ms_number_format(shares->sum, sum);
  if (!shares->picks_one)
    return g_strdup_printf(_("Monsters: %s"), sum);
  if (isnan(shares->total))
    return g_strdup_printf(_("One slot a fight · Total %s"), sum);
  return g_strdup_printf(_("One slot a fight · Total %s of %s"), sum,
                         ms_number_format(shares->total, total));
}

static MsColumn *pick_column(const MsOwnedPanel *self) {
  return ms_table_builtin_column(self->owner.table, "pick");
}

static void show_shares(MsOwnedPanel *self, MsView *view) {
  const MsSlotShares *shares = self->share_column.shares =
      ms_shares_new(self->owner.table, self->owner.row);
  ms_view_extras_changed(view);
  ms_share_bar_set(MS_SHARE_BAR(self->bar), shares->breeds);
  g_autofree char *total = dup_total(shares);
  gtk_label_set_label(GTK_LABEL(self->total), total);

  MsProblem problem = ms_shares_problem(self->owner.table, self->owner.row);
  g_auto(GStrv) fixes = problem.code ? ms_problem_dup_fixes(&problem) : NULL;
  gtk_widget_set_css_classes(self->total, (const char *[]){"numeric", "caption-heading",
                                                           problem.code ? "error" : NULL, NULL});
  gtk_widget_set_visible(self->total_icon, problem.code != MS_PROBLEM_NONE);
  gtk_widget_set_visible(self->fix_button, fixes && *fixes);
  ms_widget_set_tooltip(self->fix_button, fixes ? *fixes : NULL);
  gtk_widget_set_visible(self->all_button, ms_view_n_lines(view) > 1 &&
                                               !ms_cell_text(pick_column(self), self->owner.row));
}

/* Enter after a new row's name leads to the blank line, just as the designer wants to fill that
 * row. So there the panel is the last row's. */
static bool is_below_last_row(MsView *view) {
  return ms_view_cursor_row(view) == MS_NO_ROW && ms_view_n_lines(view) > 0;
}

static void show_whose(MsOwnedPanel *self, bool shown) {
  gtk_widget_set_visible(self->whose, shown);
  if (!shown)
    return;
  g_autofree char *text =
      g_strdup_printf(_("These belong to “%s”. A new row gets its own once it has a name."),
                      ms_row_name(self->owner.table, self->owner.row));
  gtk_label_set_label(GTK_LABEL(self->whose), text);
}

/* The rest of the window then shows the row that is being filled. */
static void on_focus_entered(MsOwnedPanel *self) {
  MsView *view = ms_workspace_view(ms_panel_workspace(MS_PANEL(self)));
  if (is_below_last_row(view))
    ms_view_move_to(view, (MsSpot){ms_view_n_lines(view) - 1, ms_view_cursor(view).field});
}

static void ms_owned_panel_refresh(MsPanel *panel, MsStale stale) {
  MsOwnedPanel *self = MS_OWNED_PANEL(panel);
  if (!(stale & (MS_STALE_CELLS | MS_STALE_ROW)))
    return;
  self->owner = ms_workspace_cursor(ms_panel_workspace(panel));
  MsView *view = ms_workspace_view(ms_panel_workspace(panel));
  if (is_below_last_row(view))
    self->owner.row = ms_view_row(view, ms_view_n_lines(view) - 1);
  g_clear_pointer(&self->share_column.shares, ms_shares_free);
  MsTable *table = ms_table_nested_table(self->owner.table);
  bool named =
      table && self->owner.row != MS_NO_ROW && ms_row_name(self->owner.table, self->owner.row);
  const Sheet *sheet = named ? find_sheet(self, table) : NULL;
  if (!sheet && gtk_widget_get_focus_child(GTK_WIDGET(self)))
    ms_workspace_reveal(ms_panel_workspace(panel));
  if (sheet)
    confine(self, sheet);
  if (sheet && ms_table_kind(table) == MS_TABLE_SLOTS)
    show_shares(self, ms_workspace_view(sheet->workspace));
  gtk_widget_set_visible(self->summary, self->share_column.shares != NULL);
  show_whose(self, sheet && is_below_last_row(view));
  gtk_stack_set_visible_child(GTK_STACK(self->stack), sheet ? sheet->whole : self->empty);
  ms_panel_set_focus_widget(panel, sheet ? sheet->grid : NULL);
}

static void on_fix_clicked(MsOwnedPanel *self) {
  MsWorkspace *workspace = ms_panel_workspace(MS_PANEL(self));
  ms_workspace_finish_typing(workspace);
  ms_panel_flush(MS_PANEL(self));
  if (self->share_column.shares)
    ms_workspace_apply_fix(workspace, ms_shares_problem(self->owner.table, self->owner.row), 0);
}

static void on_all_clicked(MsOwnedPanel *self) {
  MsWorkspace *workspace = ms_panel_workspace(MS_PANEL(self));
  ms_workspace_finish_typing(workspace);
  ms_panel_flush(MS_PANEL(self));
  if (!self->share_column.shares)
    return;
  MsEdit *edit = ms_edit_begin(ms_workspace_document(workspace), _("Spawn All Slots"));
  ms_edit_set(edit, pick_column(self), self->owner.row, "all");
  ms_workspace_commit(workspace, edit);
}

static void ms_owned_panel_finalize(GObject *object) {
  MsOwnedPanel *self = MS_OWNED_PANEL(object);
  if (self->share_column.slots)
    ms_view_set_extras(ms_workspace_view(self->sheets[MS_TABLE_SLOTS].workspace), NULL);
  for (guint i = 0; i < G_N_ELEMENTS(self->sheets); i++)
    g_clear_object(&self->sheets[i].workspace);
  g_clear_pointer(&self->share_column.shares, ms_shares_free);
  G_OBJECT_CLASS(ms_owned_panel_parent_class)->finalize(object);
}

static void ms_owned_panel_class_init(MsOwnedPanelClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ms_owned_panel_finalize;
  MS_PANEL_CLASS(class)->refresh = ms_owned_panel_refresh;
  g_type_ensure(MS_TYPE_SHARE_BAR);
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/monstersheet/Monstersheet/panels/owned-panel.ui");
  gtk_widget_class_bind_template_child(widget_class, MsOwnedPanel, stack);
  gtk_widget_class_bind_template_child(widget_class, MsOwnedPanel, empty);
  gtk_widget_class_bind_template_child(widget_class, MsOwnedPanel, whose);
  gtk_widget_class_bind_template_child(widget_class, MsOwnedPanel, summary);
  gtk_widget_class_bind_template_child(widget_class, MsOwnedPanel, bar);
  gtk_widget_class_bind_template_child(widget_class, MsOwnedPanel, total);
  gtk_widget_class_bind_template_child(widget_class, MsOwnedPanel, total_icon);
  gtk_widget_class_bind_template_child(widget_class, MsOwnedPanel, fix_button);
  gtk_widget_class_bind_template_child(widget_class, MsOwnedPanel, all_button);
  gtk_widget_class_bind_template_callback(widget_class, on_all_clicked);
  gtk_widget_class_bind_template_callback(widget_class, on_fix_clicked);
  gtk_widget_class_bind_template_callback(widget_class, on_focus_entered);
}

static void ms_owned_panel_init(MsOwnedPanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *ms_owned_panel_new(MsWorkspace *workspace) {
  return g_object_new(MS_TYPE_OWNED_PANEL, "workspace", workspace, NULL);
}

MsWorkspace *ms_owned_panel_focused_workspace(MsOwnedPanel *self) {
  for (guint i = 0; i < G_N_ELEMENTS(self->sheets); i++)
    if (self->sheets[i].page && gtk_widget_get_focus_child(self->sheets[i].page))
      return self->sheets[i].workspace;
  return NULL;
}
