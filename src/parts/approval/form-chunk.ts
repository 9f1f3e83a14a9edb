export { Fields } from "./controls/field-view.js";
export { planForm, readRules } from "./form/plan-form.js";
