import "@shoelace-style/shoelace/dist/themes/light.css";
import "@shoelace-style/shoelace/dist/components/button/button.js";
import "@shoelace-style/shoelace/dist/components/checkbox/checkbox.js";
import "@shoelace-style/shoelace/dist/components/input/input.js";
import "@shoelace-style/shoelace/dist/components/option/option.js";
import "@shoelace-style/shoelace/dist/components/radio-group/radio-group.js";
import "@shoelace-style/shoelace/dist/components/radio/radio.js";
import "@shoelace-style/shoelace/dist/components/select/select.js";

document.body.innerHTML = `<form method="post" action="/order">
  <sl-input name="name" label="Name"></sl-input>
  <sl-select name="size" label="Size"><sl-option value="s">Small</sl-option><sl-option value="l">Large</sl-option></sl-select>
  <sl-radio-group name="milk" label="Milk" value="cow"><sl-radio value="cow">Cow</sl-radio><sl-radio value="oat">Oat</sl-radio></sl-radio-group>
  <sl-checkbox name="lid" value="yes">With a lid</sl-checkbox>
  <sl-button type="submit">Order</sl-button>
</form>`;
