import { useState } from "react";
import DatePicker from "react-datepicker";
import Select from "react-select";
import AsyncSelect from "react-select/async";
import "react-datepicker/dist/react-datepicker.css";
import { mount, send } from "./mount";

const options = (...labels: string[]) => labels.map((label) => ({ label, value: label }));
const airports = options("Lisbon (LIS)", "London Gatwick (LGW)", "London Heathrow (LHR)");
const findAirports = (typed: string) =>
  new Promise<typeof airports>((resolve) => {
    setTimeout(
      () => resolve(airports.filter((a) => a.label.toLowerCase().includes(typed.toLowerCase()))),
      400,
    );
  });

function Trip() {
  const [cabin, setCabin] = useState("");
  const [to, setTo] = useState("");
  const [day, setDay] = useState<Date | null>(new Date(2030, 0, 15));
  return (
    <form onSubmit={send({ cabin, to, day: day?.toLocaleDateString("sv") })} style={{ width: 400 }}>
      <label htmlFor="cabin">Cabin</label>
      <Select
        inputId="cabin"
        options={options("Economy", "Premium economy", "Business")}
        onChange={(o) => setCabin(o?.value ?? "")}
      />
      <label htmlFor="to">To</label>
      <AsyncSelect inputId="to" loadOptions={findAirports} onChange={(o) => setTo(o?.value ?? "")} />
      <label htmlFor="day">Departure</label>
      <DatePicker
        id="day"
        selected={day}
        onChange={setDay}
        dateFormat="dd.MM.yyyy"
        minDate={new Date(2029, 11, 10)}
      />
      <p>
        <button type="submit">Find flights</button>
      </p>
    </form>
  );
}

mount(<Trip />);
