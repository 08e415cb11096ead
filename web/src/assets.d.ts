// The bundler builds these in as text.
declare module "*.pddl" {
  const text: string;
  export default text;
}
declare module "*.plan" {
  const text: string;
  export default text;
}
declare module "*.xml" {
  const text: string;
  export default text;
}
declare module "*.csv" {
  const text: string;
  export default text;
}
declare module "*.txt" {
  const text: string;
  export default text;
}
