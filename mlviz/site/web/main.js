// Starts the page of a lesson or a lecture.

import { letSwipesPassSliders } from "../../drawing/player/sliders.js";
import { runMenu } from "./menu.js";
import { Page } from "./page.js";
import { OPENED, reach } from "./progress.js";
import { addTools } from "./tools.js";

const page = new Page();
page.arrive().then(() => reach(mlvizPage.lesson, OPENED));
addTools(page);
runMenu();
letSwipesPassSliders();
