import bakeryDomain from "../../../benchmarks/tasks/continuous/bakery/domain.pddl";
import bakeryProblem from "../../../benchmarks/tasks/continuous/bakery/p1.pddl";
import dronesDomain from "../../../benchmarks/tasks/continuous/drones/domain.pddl";
import dronesProblem from "../../../benchmarks/tasks/continuous/drones/p1.pddl";
import vansDomain from "../../../benchmarks/tasks/control/vans/domain.pddl";
import vansProblem from "../../../benchmarks/tasks/control/vans/p2.pddl";
import machiningDomain from "../../../benchmarks/tasks/optimisation/machining/domain.pddl";
import machiningProblem from "../../../benchmarks/tasks/optimisation/machining/p1.pddl";
import cisternDomain from "../../../domains/cistern/domain.pddl";
import cisternProblem from "../../../domains/cistern/problem.pddl";
import ferriesDomain from "../../../domains/ferries/domain.pddl";
import ferriesProblem from "../../../domains/ferries/problem.pddl";
import kettleDomain from "../../../domains/kettle/domain.pddl";
import kettleProblem from "../../../domains/kettle/problem.pddl";
import landerDomain from "../../../domains/lander/domain.pddl";
import landerProblem from "../../../domains/lander/problem.pddl";
import laundryDomain from "../../../domains/laundry/domain.pddl";
import laundryHours from "../../../domains/laundry/hours.csv";
import laundryLoads from "../../../domains/laundry/loads.csv";
import laundryMachines from "../../../domains/laundry/machines.csv";
import laundryPrices from "../../../domains/laundry/prices.csv";
import laundryProblem from "../../../domains/laundry/problem.pddl";
import liftDomain from "../../../domains/lift/domain.pddl";
import liftProblem from "../../../domains/lift/problem.pddl";
import lockDomain from "../../../domains/lock/domain.pddl";
import lockProblem from "../../../domains/lock/problem.pddl";
import trolleysDomain from "../../../domains/trolleys/domain.pddl";
import trolleysProblem from "../../../domains/trolleys/problem.pddl";
import carelessPlan from "../../../domains/water-tower/careless.plan";
import towerDomain from "../../../domains/water-tower/domain.pddl";
import towerProblem from "../../../domains/water-tower/problem.pddl";
import blankDomain from "./blank/domain.pddl";
import blankProblem from "./blank/problem.pddl";
import type { Data, Options } from "./schema.ts";

export interface Example {
  title: string;
  about: string;
  shows: string[];
  domain: string;
  problem: string;
  plan?: string;
  data?: Data;
  options?: Partial<Options>;
}

export const KETTLE: Example = {
  title: "Kettle",
  about: "Green tea wants water that has boiled and then cooled to 80 degrees.",
  shows: ["processes", "events"],
  domain: kettleDomain,
  problem: kettleProblem,
};

export const GALLERY: Example[] = [
  {
    title: "A model of your own",
    about: "One action and a goal, with comments that say where the rest goes.",
    shows: ["start here"],
    domain: blankDomain,
    problem: blankProblem,
  },
  {
    title: "Cistern",
    about: "Open a tap, wait, and close it: the smallest model in which time matters.",
    shows: ["processes"],
    domain: cisternDomain,
    problem: cisternProblem,
  },
  KETTLE,
  {
    title: "Lift",
    about: "A goods lift must come to rest at its floor.",
    shows: ["processes"],
    domain: liftDomain,
    problem: liftProblem,
  },
  {
    title: "Lander",
    about: "A probe must touch down gently, and gets lighter as it burns fuel.",
    shows: ["non-linear change", "constraints"],
    domain: landerDomain,
    problem: landerProblem,
  },
  {
    title: "Canal lock",
    about: "Boats climb a lock while its keeper is on duty.",
    shows: ["durative actions", "timed facts"],
    domain: lockDomain,
    problem: lockProblem,
  },
  {
    title: "Water tower",
    about: "Pumps keep a town supplied when power is cheap.",
    shows: ["a tariff", "a metric"],
    domain: towerDomain,
    problem: towerProblem,
  },
  {
    title: "A plan that fails",
    about: "Someone leaves the large pump running. See what goes wrong, and why.",
    shows: ["validation", "causes"],
    domain: towerDomain,
    problem: towerProblem,
    plan: carelessPlan,
  },
  {
    title: "Laundry",
    about: "Loads run when power is cheap. The loads and the tariff are CSV files, under Data.",
    shows: ["tables", "data from CSV"],
    domain: laundryDomain,
    problem: laundryProblem,
    data: {
      files: [
        { file: "prices.csv", text: laundryPrices, form: "steps", name: "price" },
        { file: "loads.csv", text: laundryLoads, form: "sheet", name: "" },
        { file: "machines.csv", text: laundryMachines, form: "sheet", name: "" },
        { file: "hours.csv", text: laundryHours, form: "sheet", name: "hours" },
      ],
      defaults: { due: 24 },
    },
  },
  {
    title: "Ferries",
    about: "Battery ferries choose their speed and how fast to charge.",
    shows: ["control parameters", "deadlines"],
    domain: ferriesDomain,
    problem: ferriesProblem,
  },
  {
    title: "Trolleys",
    about: "Battery trolleys take meals from a hospital's kitchen to its wards.",
    shows: ["chosen durations"],
    domain: trolleysDomain,
    problem: trolleysProblem,
  },
  {
    title: "Bakery",
    about: "Ovens heat and cool while dough proves, and then collapses.",
    shows: ["events", "invariants"],
    domain: bakeryDomain,
    problem: bakeryProblem,
  },
  {
    title: "Drones",
    about: "Chilled parcels warm in flight. Packs are swapped and recharged.",
    shows: ["many processes"],
    domain: dronesDomain,
    problem: dronesProblem,
  },
  {
    title: "Machine shop",
    about: "Jobs share machines. Watch the plan and the bound close in on each other.",
    shows: ["scheduling", "bounds"],
    domain: machiningDomain,
    problem: machiningProblem,
    options: { aim: "anytime", timeout: 20 },
  },
  {
    title: "Fleet of vans",
    about: "Electric vans make their rounds, and share a site's power to charge.",
    shows: ["control parameters", "better plans"],
    domain: vansDomain,
    problem: vansProblem,
    options: { aim: "anytime", timeout: 20 },
  },
];
