#include "ui/editor/dock.h"
#include "ui/widgets/titles.h"

#include "model/game.h"
#include "model/problem.h"
#include "sheet/owned-rows.h"
#include "ui/panels/owned-panel.h"
#include "ui/panels/plot-panel.h"
#include "ui/panels/problem-panel.h"
#include "ui/panels/sources-panel.h"
#include "ui/panels/uses-panel.h"
#include "ui/sim/timeline.h"
#include "ui/widgets/badge.h"
#include "ui/widgets/popups.h"

#include <glib/gi18n.h>

typedef enum {
  PAGE_PROBLEMS,
  PAGE_USES,
  PAGE_TIMELINE,
  PAGE_OWNED,
  PAGE_SOURCES,
  PAGE_PLOT,
  N_PAGES
} Page;

static bool has_names(const MsTable *table) {
  return ms_table_role_column(table, MS_ROLE_NAME);
}

static bool needs_timeline(const MsTable *table) {
  return ms_table_kind(table) == MS_TABLE_PATTERNS || ms_table_kind(table) == MS_TABLE_STEPS;
}

static bool has_timeline(const MsTable *table) {
  return needs_timeline(table) ||
         (ms_table_kind(table) == MS_TABLE_SKILLS &&
          ms_document_timing_uses(ms_table_document(table), MS_IN_REAL_TIME));
}

static bool owns_rows(const MsTable *table) {
  return ms_table_nested_table(table);
}

/* Most breeds have no drops to edit, and their sheet needs the room. */
static bool needs_owned_rows(const MsTable *table) {
  return owns_rows(table) && ms_table_kind(table) != MS_TABLE_BREEDS;
}

static bool is_items(const MsTable *table) {
  return ms_table_kind(table) == MS_TABLE_ITEMS;
}

static const struct {
  const char *name, *title, *tooltip;
  GtkWidget *(*create)(MsWorkspace *workspace);
  bool (*suits)(const MsTable *table);         /* NULL suits every table */
  bool (*comes_forward)(const MsTable *table); /* NULL for none */
} pages[N_PAGES] = {
    [PAGE_PROBLEMS] = {"problems", N_("Problems"),
                       N_("Problems (Ctrl+Shift+M). F8 goes to the next one, and Ctrl+. fixes it."),
                       ms_problem_panel_new},
    [PAGE_USES] = {"uses", N_("Used By"), N_("What uses this row (Ctrl+U)"), ms_uses_panel_new,
                   has_names},
    [PAGE_TIMELINE] = {"timeline", N_("Timeline"), N_("The pattern’s steps in time (Ctrl+Shift+T)"),
                       ms_timeline_new, has_timeline, needs_timeline},
    [PAGE_OWNED] = {"owned", NULL, N_("The rows that belong to this one (Ctrl+L)"),
                    ms_owned_panel_new, owns_rows, needs_owned_rows},
    [PAGE_SOURCES] = {"sources", N_("Where It Drops"),
                      N_("The kills and minutes that it takes to get one"), ms_sources_panel_new,
                      is_items, is_items},
    [PAGE_PLOT] = {"plot", N_("Plot"), N_("Plot this column and find its outliers (Ctrl+Shift+L)"),
                   ms_plot_panel_new, ms_plot_panel_suits},
};

struct _MsDock {
  MsPanel parent_instance;
  GtkWidget *stack, *badge, *first_error, *fold_button;
  GtkWidget *tabs[N_PAGES], *labels[N_PAGES];
  GtkWidget *panels[N_PAGES]; /* each made when it is first shown */
  const MsTable *table;
  Page page;
  Page usual_page; /* the last one chosen that goes with no particular table */
  bool open;
  bool asked_for; /* the page was chosen by the designer, so it shows even when it is empty */
  /* Problems come and go unasked, so only the designer unfolds them once the project is open. */
  bool problems_unfolded;
  bool no_rows;
};

enum { PROP_OPEN = 1, PROP_SHARE };

static const double LIST_SHARE = 0.22, SHEET_SHARE = 0.42;

G_DEFINE_FINAL_TYPE(MsDock, ms_dock, MS_TYPE_PANEL)

static bool page_suits(const MsDock *self, Page page) {
  return !pages[page].suits || pages[page].suits(self->table);
}

static bool comes_forward(const MsDock *self, Page page) {
  return pages[page].comes_forward && pages[page].comes_forward(self->table);
}

static Page find_page(const char *name) {
  Page page = 0;
  while (page < N_PAGES && !g_str_equal(pages[page].name, name))
    page++;
  return page;
}

static GtkWidget *page_panel(MsDock *self, Page page) {
  if (!self->panels[page]) {
    self->panels[page] = pages[page].create(ms_panel_workspace(MS_PANEL(self)));
    gtk_stack_add_child(GTK_STACK(self->stack), self->panels[page]);
  }
  return self->panels[page];
}

static bool is_unfolded(const MsDock *self, Page page) {
  return self->open &&
         (self->asked_for || (page == PAGE_PROBLEMS ? self->problems_unfolded : !self->no_rows));
}

bool ms_dock_is_unfolded(const MsDock *self) {
  return is_unfolded(self, self->page);
}

/* Beside the tabs, where it takes no room from the sheet. */
static void show_first_error(MsDock *self) {
  MsProblems problems = ms_document_problems(ms_panel_document(MS_PANEL(self)));
  bool shown = problems.n_errors > 0 && !(self->page == PAGE_PROBLEMS && ms_dock_is_unfolded(self));
  g_autofree char *message = shown ? ms_problem_dup_message(problems.items) : NULL;
  gtk_label_set_text(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(self->first_error))),
                     shown ? message : "");
  ms_widget_set_tooltip(self->first_error, message);
  gtk_widget_set_visible(self->first_error, shown);
}

static void show_page(MsDock *self, Page page) {
  bool unfolded = is_unfolded(self, page);
  bool loses_focus = gtk_widget_get_focus_child(self->stack) && (page != self->page || !unfolded);
  if (loses_focus)
    ms_workspace_reveal(ms_panel_workspace(MS_PANEL(self)));
  self->page = page;
  self->problems_unfolded |= unfolded && page == PAGE_PROBLEMS;
  ms_panel_invalidate(MS_PANEL(self), MS_STALE_OWN);
  gtk_stack_set_visible_child(GTK_STACK(self->stack), page_panel(self, page));
  gtk_widget_set_visible(self->stack, unfolded);
  for (Page i = 0; i < N_PAGES; i++)
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->tabs[i]), unfolded && i == page);
  gtk_button_set_icon_name(GTK_BUTTON(self->fold_button),
                           unfolded ? "pan-down-symbolic" : "pan-up-symbolic");
  ms_widget_set_tooltip(self->fold_button,
                        unfolded ? _("Hide Panels (Ctrl+J)") : _("Show Panels (Ctrl+J)"));
  g_object_notify(G_OBJECT(self), "share");
}

/* N_PAGES when the table has no page of its own. */
static Page first_own_page(const MsDock *self) {
  Page page = 0;
  while (page < N_PAGES && !comes_forward(self, page))
    page++;
  return page;
}

static Page page_for_table(const MsDock *self) {
  GtkWidget *panel = self->panels[self->page];
  if (MS_IS_PANEL(panel) && ms_panel_is_jumping(MS_PANEL(panel)))
    return self->page;
  if (first_own_page(self) < N_PAGES)
    return first_own_page(self);
  return page_suits(self, self->usual_page) ? self->usual_page : PAGE_PROBLEMS;
}

static void show_tabs(MsDock *self) {
  for (Page page = 0; page < N_PAGES; page++)
    gtk_widget_set_visible(self->tabs[page], page == self->page || page_suits(self, page));
  const MsTable *owned = ms_table_nested_table(self->table);
  if (owned)
    gtk_label_set_label(GTK_LABEL(self->labels[PAGE_OWNED]), ms_table_title(owned));
}

static void on_moved(MsDock *self) {
  const MsTable *table = ms_workspace_cursor(ms_panel_workspace(MS_PANEL(self))).table;
  if (table == self->table)
    return;
  self->table = table;
  self->no_rows = ms_table_n_rows(table) == 0;
  self->asked_for = false;
  self->problems_unfolded =
      self->problems_unfolded && ms_document_problems(ms_table_document(table)).length > 0;
  show_page(self, page_for_table(self));
  show_tabs(self);
}

static void ms_dock_refresh(MsPanel *panel, MsStale stale) {
  MsDock *self = MS_DOCK(panel);
  if (!(stale & (MS_STALE_CELLS | MS_STALE_FINDINGS | MS_STALE_OWN)))
    return;
  MsProblems problems = ms_document_problems(ms_panel_document(panel));
  ms_badge_set(self->badge, problems.n_errors, problems.length - problems.n_errors);
  show_first_error(self);
  if (ms_table_exists(self->table) && self->no_rows != (ms_table_n_rows(self->table) == 0)) {
    self->no_rows = !self->no_rows;
    show_page(self, self->page);
  }
  show_tabs(self);
}

GtkWidget *ms_dock_panel(MsDock *self, const char *name) {
  return page_panel(self, find_page(name));
}

GtkWidget *ms_dock_show(MsDock *self, const char *name) {
  Page page = find_page(name);
  if (page == N_PAGES || (page != self->page && !page_suits(self, page)))
    return NULL;
  if (!comes_forward(self, page))
    self->usual_page = page;
  self->asked_for = true;
  show_page(self, page);
  show_tabs(self);
  g_object_set(self, "open", TRUE, NULL);
  return self->panels[page];
}

static void on_tab_clicked(MsDock *self, GtkWidget *tab) {
  for (Page page = 0; page < N_PAGES; page++)
    if (self->tabs[page] == tab)
      ms_dock_show(self, pages[page].name);
}

void ms_dock_toggle(MsDock *self) {
  self->asked_for = !ms_dock_is_unfolded(self);
  g_object_set(self, "open", self->asked_for, NULL);
}

static gboolean on_escape(GtkWidget *widget, GVariant *arguments, gpointer data) {
  ms_workspace_reveal(ms_panel_workspace(MS_PANEL(widget)));
  return TRUE;
}

static gboolean ms_dock_grab_focus(GtkWidget *widget) {
  MsDock *self = MS_DOCK(widget);
  GtkWidget *panel = self->panels[self->page];
  return (ms_dock_is_unfolded(self) &&
          (gtk_widget_grab_focus(panel) || gtk_widget_child_focus(panel, GTK_DIR_TAB_FORWARD))) ||
         gtk_widget_grab_focus(self->tabs[self->page]);
}

static void ms_dock_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  const MsDock *self = MS_DOCK(object);
  /* Beside a page that needs the room the lists get it too, so that the tabs stay in place. */
  bool is_list = (self->page == PAGE_PROBLEMS || self->page == PAGE_USES) &&
                 (!self->table || first_own_page(self) == N_PAGES);
  if (id == PROP_OPEN)
    g_value_set_boolean(value, self->open);
  else
    g_value_set_double(value, !ms_dock_is_unfolded(self) ? 0 : is_list ? LIST_SHARE : SHEET_SHARE);
}

static void ms_dock_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  MsDock *self = MS_DOCK(object);
  self->open = g_value_get_boolean(value);
  show_page(self, self->page);
}

static void ms_dock_class_init(MsDockClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  object_class->get_property = ms_dock_get_property;
  object_class->set_property = ms_dock_set_property;
  widget_class->grab_focus = ms_dock_grab_focus;
  MS_PANEL_CLASS(class)->refresh = ms_dock_refresh;
  g_object_class_install_property(
      object_class, PROP_OPEN,
      g_param_spec_boolean("open", NULL, NULL, TRUE, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  g_object_class_install_property(
      object_class, PROP_SHARE,
      g_param_spec_double("share", NULL, NULL, 0, 1, 0, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
  gtk_widget_class_set_css_name(widget_class, "dock");
}

static GtkWidget *new_tab(MsDock *self, Page page) {
  self->labels[page] = gtk_label_new(pages[page].title ? _(pages[page].title) : NULL);
  GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_box_append(GTK_BOX(content), self->labels[page]);
  if (page == PAGE_PROBLEMS)
    gtk_box_append(GTK_BOX(content), self->badge);
  GtkWidget *tab =
      g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", content, "has-frame", FALSE, "focus-on-click",
                   FALSE, "tooltip-text", _(pages[page].tooltip), NULL);
  gtk_accessible_update_relation(GTK_ACCESSIBLE(tab), GTK_ACCESSIBLE_RELATION_LABELLED_BY,
                                 self->labels[page], NULL, -1);
  g_signal_connect_swapped(tab, "clicked", G_CALLBACK(on_tab_clicked), self);
  return tab;
}

static void show_problems(MsDock *self) {
  ms_dock_show(self, "problems");
}

static GtkWidget *new_first_error(MsDock *self) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END,
                                  "single-line-mode", TRUE, NULL);
  gtk_widget_add_css_class(label, "error");
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE,
                                   "focus-on-click", FALSE, "visible", FALSE, NULL);
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(show_problems), self);
  return button;
}

static void ms_dock_init(MsDock *self) {
  self->open = self->problems_unfolded = true;
  self->badge = ms_badge_new();
  GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 3);
  gtk_widget_add_css_class(bar, "dock-tabs");
  for (Page page = 0; page < N_PAGES; page++) {
    self->tabs[page] = new_tab(self, page);
    gtk_box_append(GTK_BOX(bar), self->tabs[page]);
  }
  self->first_error = new_first_error(self);
  gtk_box_append(GTK_BOX(bar), self->first_error);
  self->fold_button = g_object_new(GTK_TYPE_BUTTON, "has-frame", FALSE, "focus-on-click", FALSE,
                                   "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
  g_signal_connect_swapped(self->fold_button, "clicked", G_CALLBACK(ms_dock_toggle), self);
  gtk_box_append(GTK_BOX(bar), self->fold_button);

  self->stack = g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, "hhomogeneous", FALSE, "vhomogeneous",
                             FALSE, "height-request", 64, NULL);
  gtk_widget_add_css_class(self->stack, "view");
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append(GTK_BOX(box), bar);
  gtk_box_append(GTK_BOX(box), self->stack);
  gtk_widget_set_parent(box, GTK_WIDGET(self));
}

GtkWidget *ms_dock_new(MsWorkspace *workspace) {
  MsDock *self = g_object_new(MS_TYPE_DOCK, "workspace", workspace, NULL);
  g_signal_connect_object(workspace, "moved", G_CALLBACK(on_moved), self, G_CONNECT_SWAPPED);
  on_moved(self);
  return GTK_WIDGET(self);
}
