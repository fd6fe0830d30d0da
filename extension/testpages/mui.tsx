import Autocomplete from "@mui/material/Autocomplete";
import Button from "@mui/material/Button";
import Checkbox from "@mui/material/Checkbox";
import FormControl from "@mui/material/FormControl";
import FormControlLabel from "@mui/material/FormControlLabel";
import FormLabel from "@mui/material/FormLabel";
import MenuItem from "@mui/material/MenuItem";
import Radio from "@mui/material/Radio";
import RadioGroup from "@mui/material/RadioGroup";
import Slider from "@mui/material/Slider";
import Switch from "@mui/material/Switch";
import TextField from "@mui/material/TextField";
import { useState } from "react";
import { mount, send } from "./mount";

function Order() {
  const [order, setOrder] = useState({
    name: "",
    plan: "Free",
    city: "",
    speed: "Standard",
    seats: 1,
    news: false,
    terms: false,
  });
  const set = (change: Partial<typeof order>) => setOrder((old) => ({ ...old, ...change }));
  const tooShort = order.name.length === 1;
  return (
    <form onSubmit={send(order)} style={{ display: "grid", gap: 16, width: 400 }}>
      <TextField
        label="Name"
        required
        value={order.name}
        error={tooShort}
        helperText={tooShort ? "That is too short" : ""}
        onChange={(e) => set({ name: e.target.value })}
      />
      <TextField label="Plan" select value={order.plan} onChange={(e) => set({ plan: e.target.value })}>
        {["Free", "Team", "Business"].map((plan) => (
          <MenuItem key={plan} value={plan}>
            {plan}
          </MenuItem>
        ))}
      </TextField>
      <Autocomplete
        options={["Lima", "Lisbon", "London"]}
        onChange={(_, city) => set({ city: city ?? "" })}
        renderInput={(params) => <TextField {...params} label="City" />}
      />
      <FormControl>
        <FormLabel id="speed">Delivery</FormLabel>
        <RadioGroup aria-labelledby="speed" value={order.speed} onChange={(_, speed) => set({ speed })}>
          <FormControlLabel value="Standard" control={<Radio />} label="Standard" />
          <FormControlLabel value="Express" control={<Radio />} label="Express" />
        </RadioGroup>
      </FormControl>
      <Slider
        aria-label="Seats"
        min={1}
        max={20}
        value={order.seats}
        onChange={(_, seats) => set({ seats })}
      />
      <FormControlLabel
        control={<Switch checked={order.news} onChange={(_, news) => set({ news })} />}
        label="Newsletter"
      />
      <FormControlLabel
        control={<Checkbox checked={order.terms} onChange={(_, terms) => set({ terms })} />}
        label="I accept the terms"
      />
      <Button type="submit" disabled={!order.terms}>
        Order
      </Button>
    </form>
  );
}

mount(<Order />);
