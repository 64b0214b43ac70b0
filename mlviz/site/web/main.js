// Starts the page of a lesson or a lecture.

import { runMenu } from "./menu.js";
import { Page } from "./page.js";
import { OPENED, reach } from "./progress.js";
import { addTools } from "./tools.js";

const page = new Page();
page.arrive();
addTools(page);
runMenu();
reach(mlvizPage.lesson, OPENED);
