#pragma once

/* Takes the user's locale and finds the translations. Call it early in main(). */
void language_init (void);
