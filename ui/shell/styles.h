/* The looks of the whole application. */
#pragma once

/* Applies the style.css of every folder of resources, and follows the high-contrast setting. */
void ms_styles_load(void);
