#include "ui/panels/sidebar.h"
#include "ui/widgets/titles.h"

#include "model/game.h"
#include "model/problem.h"
#include "ui/widgets/badge.h"
#include "ui/widgets/popups.h"

#include <glib/gi18n.h>

enum { N_NUMBERED_TABLES = 9 };

/* The row at each position shows the document's table at that index. */
typedef struct {
  MsTable *table;
  GtkWidget *row, *title, *badge, *count;
  GtkWidget *menu; /* NULL for a built-in table */
} Entry;

struct _MsSidebar {
  MsPanel parent_instance;
  GtkScrolledWindow *scroller;
  GtkListBox *list;
  GtkWidget *add_button, *unfold_button;
  GMenuModel *table_menu;
  GArray *entries;
  bool refreshing;
};

G_DEFINE_FINAL_TYPE(MsSidebar, ms_sidebar, MS_TYPE_PANEL)

static const MsTableSpec *spec_at(int index) {
  return ms_schema_table((MsTableKind)MIN(index, MS_TABLE_USER));
}

static void update_header(GtkListBoxRow *row, GtkListBoxRow *before, gpointer data) {
  int index = gtk_list_box_row_get_index(row);
  const char *group = spec_at(index)->group;
  bool follows = before && g_str_equal(group, spec_at(gtk_list_box_row_get_index(before))->group);
  if (follows)
    gtk_list_box_row_set_header(row, NULL);
  if (follows || gtk_list_box_row_get_header(row))
    return;
  GtkWidget *header = g_object_new(GTK_TYPE_LABEL, "label", _(group), "xalign", 0.0, NULL);
  gtk_widget_set_css_classes(header, (const char *[]){"group", "dim-label", NULL});
  gtk_list_box_row_set_header(row, header);
}

static void on_secondary_click(GtkWidget *row) {
  gtk_widget_activate(row);
  MsSidebar *self = MS_SIDEBAR(gtk_widget_get_ancestor(row, MS_TYPE_SIDEBAR));
  ms_panel_flush(MS_PANEL(self));
  int index = gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row));
  gtk_menu_button_popup(GTK_MENU_BUTTON(g_array_index(self->entries, Entry, index).menu));
}

static GtkWidget *add_menu(GtkWidget *row) {
  GtkWidget *menu = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic", "visible",
                                 FALSE, "has-frame", FALSE, "valign", GTK_ALIGN_CENTER,
                                 "tooltip-text", _("Table Menu"), NULL);
  gtk_box_append(GTK_BOX(gtk_list_box_row_get_child(GTK_LIST_BOX_ROW(row))), menu);
  GtkGesture *click = gtk_gesture_click_new();
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), GDK_BUTTON_SECONDARY);
  g_signal_connect_swapped(click, "released", G_CALLBACK(on_secondary_click), row);
  gtk_widget_add_controller(row, GTK_EVENT_CONTROLLER(click));
  return menu;
}

static void add_entry(MsSidebar *self) {
  int index = (int)self->entries->len;
  Entry entry = {
      .row = gtk_list_box_row_new(),
      .title = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                            PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL),
      .badge = ms_badge_new(),
      .count = gtk_label_new(NULL),
  };
  gtk_widget_set_css_classes(entry.count,
                             (const char *[]){"dim-label", "numeric", "caption", NULL});
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_box_append(GTK_BOX(box), entry.title);
  gtk_box_append(GTK_BOX(box), entry.badge);
  gtk_box_append(GTK_BOX(box), entry.count);
  gtk_list_box_row_set_child(GTK_LIST_BOX_ROW(entry.row), box);
  if (index >= MS_TABLE_USER)
    entry.menu = add_menu(entry.row);

  gtk_accessible_update_relation(GTK_ACCESSIBLE(entry.row), GTK_ACCESSIBLE_RELATION_LABELLED_BY,
                                 entry.title, NULL, -1);
  g_array_append_val(self->entries, entry);
  gtk_list_box_append(self->list, entry.row);
}

static void show_tables(MsSidebar *self) {
  MsDocument *document = ms_panel_document(MS_PANEL(self));
  guint n_tables = ms_document_n_tables(document);
  for (guint i = self->entries->len; i > n_tables; i--) {
    gtk_list_box_remove(self->list, g_array_index(self->entries, Entry, i - 1).row);
    g_array_remove_index(self->entries, i - 1);
  }
  while (self->entries->len < n_tables)
    add_entry(self);
  for (guint i = 0; i < n_tables; i++) {
    Entry *entry = &g_array_index(self->entries, Entry, i);
    entry->table = ms_document_table(document, i);
    guint n_rows = ms_table_has_one_row(entry->table) ? 0 : ms_table_n_rows(entry->table);
    g_autofree char *count = n_rows ? g_strdup_printf("%u", n_rows) : g_strdup("");
    gtk_label_set_label(GTK_LABEL(entry->title), ms_table_title(entry->table));
    gtk_label_set_label(GTK_LABEL(entry->count), count);
  }
}

static void show_help(GtkWidget *row, const MsTableSpec *spec, guint number) {
  g_autofree char *key = number < N_NUMBERED_TABLES
                             ? gtk_accelerator_get_label(GDK_KEY_1 + number, GDK_ALT_MASK)
                             : NULL;
  g_autofree char *tooltip =
      key ? g_strdup_printf("%s (%s)", _(spec->help), key) : g_strdup(_(spec->help));
  ms_widget_set_tooltip(row, tooltip);
}

static void show_rows(MsSidebar *self) {
  const MsTable *current = ms_workspace_cursor(ms_panel_workspace(MS_PANEL(self))).table;
  bool unfolded = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->unfold_button));
  bool any_fold = false;
  for (guint i = 0, n_shown = 0; i < self->entries->len; i++) {
    const Entry *entry = &g_array_index(self->entries, Entry, i);
    MsTableListing listing = ms_table_listing(entry->table);
    bool shown = listing == MS_LISTING_SHOWN, folds = listing == MS_LISTING_FOLDED;
    any_fold |= folds;
    gtk_widget_set_visible(entry->row, shown || (folds && unfolded) || entry->table == current);
    show_help(entry->row, spec_at((int)i), shown ? n_shown++ : N_NUMBERED_TABLES);
  }
  gtk_widget_set_visible(self->unfold_button, any_fold);
}

typedef struct {
  guint n_errors, n_warnings;
} Tally;

/* A Tally for each MsTable that has problems. */
static GHashTable *count_by_table(MsProblems problems) {
  GHashTable *tallies = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  for (guint i = 0; i < problems.length; i++) {
    MsTable *table = ms_column_table(problems.items[i].column);
    Tally *tally = g_hash_table_lookup(tallies, table);
    if (!tally)
      g_hash_table_insert(tallies, table, tally = g_new0(Tally, 1));
    ++*(ms_problem_code_is_error(problems.items[i].code) ? &tally->n_errors : &tally->n_warnings);
  }
  return tallies;
}

static void show_problems(MsSidebar *self) {
  g_autoptr(GHashTable) tallies =
      count_by_table(ms_document_problems(ms_panel_document(MS_PANEL(self))));
  for (guint i = 0; i < self->entries->len; i++) {
    const Entry *entry = &g_array_index(self->entries, Entry, i);
    const Tally *tally = g_hash_table_lookup(tallies, entry->table);
    ms_badge_set(entry->badge, tally ? tally->n_errors : 0, tally ? tally->n_warnings : 0);
    /* A long count beside a badge would leave no room for the title. */
    gtk_widget_set_visible(entry->count, !gtk_widget_get_visible(entry->badge) ||
                                             ms_table_n_rows(entry->table) < 100);
  }
}

static void select_row(MsSidebar *self, GtkWidget *row) {
  gtk_list_box_select_row(self->list, GTK_LIST_BOX_ROW(row));
  graphene_rect_t bounds;
  if (gtk_widget_get_height(row) > 0 &&
      gtk_widget_compute_bounds(row, GTK_WIDGET(self->list), &bounds))
    gtk_adjustment_clamp_page(gtk_scrolled_window_get_vadjustment(self->scroller), bounds.origin.y,
                              bounds.origin.y + bounds.size.height);
}

/* Only the one button that shows has a menu: hundreds would all follow the state of its actions. */
static void show_menu(MsSidebar *self, GtkWidget *button, bool shown) {
  if (shown == gtk_widget_get_visible(button))
    return;
  gtk_menu_button_set_menu_model(GTK_MENU_BUTTON(button), shown ? self->table_menu : NULL);
  gtk_widget_set_visible(button, shown);
}

static void show_current(MsSidebar *self) {
  const MsTable *current = ms_workspace_cursor(ms_panel_workspace(MS_PANEL(self))).table;
  for (guint i = 0; i < self->entries->len; i++) {
    const Entry *entry = &g_array_index(self->entries, Entry, i);
    if (entry->menu)
      show_menu(self, entry->menu, entry->table == current);
    if (entry->table == current && !gtk_list_box_row_is_selected(GTK_LIST_BOX_ROW(entry->row)))
      select_row(self, entry->row);
  }
}

static void ms_sidebar_refresh(MsPanel *panel, MsStale stale) {
  MsSidebar *self = MS_SIDEBAR(panel);
  self->refreshing = true;
  if (stale & MS_STALE_CELLS)
    show_tables(self);
  if (stale & (MS_STALE_CELLS | MS_STALE_FINDINGS))
    show_problems(self);
  if (stale & (MS_STALE_CELLS | MS_STALE_TABLE)) {
    show_rows(self);
    show_current(self);
  }
  self->refreshing = false;
}

static void on_row_selected(MsSidebar *self, GtkListBoxRow *row) {
  if (self->refreshing || !row)
    return;
  MsTable *table = g_array_index(self->entries, Entry, gtk_list_box_row_get_index(row)).table;
  if (ms_table_exists(table))
    ms_workspace_show_table(ms_panel_workspace(MS_PANEL(self)), table);
}

static void on_row_activated(MsSidebar *self, GtkListBoxRow *row) {
  on_row_selected(self, row);
  ms_workspace_reveal(ms_panel_workspace(MS_PANEL(self)));
}

static gboolean ms_sidebar_grab_focus(GtkWidget *widget) {
  ms_panel_flush(MS_PANEL(widget));
  return gtk_widget_grab_focus(GTK_WIDGET(gtk_list_box_get_selected_row(MS_SIDEBAR(widget)->list)));
}

/* Tab would otherwise walk through the list, and show each table on its way. */
static gboolean ms_sidebar_focus(GtkWidget *widget, GtkDirectionType direction) {
  MsSidebar *self = MS_SIDEBAR(widget);
  GtkWidget *row = gtk_widget_get_focus_child(GTK_WIDGET(self->list));
  bool forward = direction == GTK_DIR_TAB_FORWARD;
  GtkWidget *first_button =
      gtk_widget_get_visible(self->unfold_button) ? self->unfold_button : self->add_button;
  if (!gtk_widget_get_focus_child(widget) || gtk_widget_is_focus(first_button))
    return (!gtk_widget_get_focus_child(widget) || direction == GTK_DIR_TAB_BACKWARD ||
            direction == GTK_DIR_UP)
               ? ms_sidebar_grab_focus(widget)
               : first_button != self->add_button && gtk_widget_grab_focus(self->add_button);
  if (row && (forward || direction == GTK_DIR_TAB_BACKWARD)) {
    GtkWidget *inside = gtk_list_box_row_get_child(GTK_LIST_BOX_ROW(row));
    return forward &&
           (gtk_widget_child_focus(inside, direction) || gtk_widget_grab_focus(first_button));
  }
  return GTK_WIDGET_CLASS(ms_sidebar_parent_class)->focus(widget, direction);
}

static void ms_sidebar_dispose(GObject *object) {
  MS_SIDEBAR(object)->refreshing = true;
  G_OBJECT_CLASS(ms_sidebar_parent_class)->dispose(object);
}

static void ms_sidebar_finalize(GObject *object) {
  g_array_unref(MS_SIDEBAR(object)->entries);
  G_OBJECT_CLASS(ms_sidebar_parent_class)->finalize(object);
}

static void ms_sidebar_class_init(MsSidebarClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ms_sidebar_dispose;
  G_OBJECT_CLASS(class)->finalize = ms_sidebar_finalize;
  widget_class->grab_focus = ms_sidebar_grab_focus;
  widget_class->focus = ms_sidebar_focus;
  MS_PANEL_CLASS(class)->refresh = ms_sidebar_refresh;
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/monstersheet/Monstersheet/panels/sidebar.ui");
  gtk_widget_class_bind_template_child(widget_class, MsSidebar, scroller);
  gtk_widget_class_bind_template_child(widget_class, MsSidebar, list);
  gtk_widget_class_bind_template_child(widget_class, MsSidebar, add_button);
  gtk_widget_class_bind_template_child(widget_class, MsSidebar, unfold_button);
  gtk_widget_class_bind_template_callback(widget_class, show_rows);
  gtk_widget_class_bind_template_child(widget_class, MsSidebar, table_menu);
  gtk_widget_class_bind_template_callback(widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void ms_sidebar_init(MsSidebar *self) {
  self->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_list_box_set_header_func(self->list, update_header, NULL, NULL);
}

GtkWidget *ms_sidebar_new(MsWorkspace *workspace) {
  return g_object_new(MS_TYPE_SIDEBAR, "workspace", workspace, NULL);
}
