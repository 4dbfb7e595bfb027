#include "ui/sim/unit-card.h"

#include "ui/widgets/portrait.h"
#include "watch/scene-words.h"

#include <glib/gi18n.h>

enum { MAX_CHARACTERS = 26, MAX_HEIGHT = 420, PICTURE_SIDE = 48 };

static GtkWidget *new_label(const char *text, const char *style) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                  PANGO_ELLIPSIZE_END, "max-width-chars", MAX_CHARACTERS, NULL);
  gtk_widget_add_css_class(label, style);
  return label;
}

static GtkWidget *new_values(const MsScene *scene, MsUnitId unit) {
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 18, "row-spacing", 1, NULL);
  g_auto(GStrv) values = ms_fight_dup_unit_values(ms_replay_fight(scene->replay), unit);
  int line = 0;
  for (GStrv pair = values; pair && *pair; pair += 2, line++) {
    gtk_grid_attach(grid, new_label(pair[0], "dim-label"), 0, line, 1, 1);
    gtk_grid_attach(grid, new_label(pair[1], "numeric"), 1, line, 1, 1);
  }
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", grid, "hscrollbar-policy",
                      GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "propagate-natural-width",
                      TRUE, "max-content-height", MAX_HEIGHT, NULL);
}

/* A line each for its hp, its mana and its statuses. */
static char *dup_state(const MsScene *scene, const MsUnitView *unit) {
  char points[MS_NUMBER_TEXT_SIZE];
  GString *text = g_string_new(NULL);
  ms_points_text(unit->hp, points);
  if (ms_scene_has_turns(scene))
    g_string_printf(text, _("%s hp left"), points);
  else
    g_string_printf(text, _("%s hp left · %s"), points, ms_state_title(unit->state));
  if (unit->max_mana > 0)
    g_string_append_printf(g_string_append_c(text, '\n'), _("%s mana left"),
                           ms_points_text(unit->mana, points));
  for (guint i = 0; i < MIN(unit->n_statuses, MS_MOST_VIEWED_STATUSES); i++) {
    g_autofree char *status = ms_scene_dup_status(scene, &unit->statuses[i]);
    g_string_append_printf(text, "\n%s", status);
  }
  return g_string_free(text, FALSE);
}

GtkWidget *ms_unit_card_new(const MsScene *scene, const MsUnitView *unit, const MsTable *table) {
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
  gtk_widget_add_css_class(GTK_WIDGET(box), "unit-card");
  g_autofree char *state = dup_state(scene, unit);
  GtkWidget *portrait = ms_portrait_new(PICTURE_SIDE);
  ms_portrait_set(MS_PORTRAIT(portrait), table, unit->origin->row, NULL);
  GtkBox *words = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                               GTK_ALIGN_CENTER, NULL);
  gtk_box_append(words, new_label(ms_identity_title(unit->origin), "heading"));
  gtk_box_append(words, new_label(state, "caption"));
  GtkBox *head = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 9));
  gtk_box_append(head, portrait);
  gtk_box_append(head, GTK_WIDGET(words));
  gtk_box_append(box, GTK_WIDGET(head));
  gtk_box_append(box, new_values(scene, unit->id));
  if (unit->origin->row != MS_NO_ROW)
    gtk_box_append(box, g_object_new(GTK_TYPE_BUTTON, "label", _("_Go to Row"), "use-underline",
                                     TRUE, "action-name", "sim.open-unit", NULL));
  return GTK_WIDGET(box);
}
