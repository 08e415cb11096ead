// A game's world, as in <skua/planner.h>. The game's own objects are the arguments of facts and of steps.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Skua
{
    public enum Outcome { Solved, Unsolvable, Exhausted, Timeout, Memory, Cancelled }

    public sealed class Domain : Handle
    {
        public Domain(string pddl) { Take(Native.skua_domain_from_text(pddl, out IntPtr made), made); }
        protected override void Free() => Native.skua_domain_free(handle);
    }

    /// Zero stands for the default.
    public struct PlanOptions
    {
        public bool Optimal;
        public double TimeLimitS, TimeStep;
        public ulong MemoryLimitBytes;
    }

    public sealed class Step
    {
        public string Action;
        public object[] Arguments;
        public double[] Controls;
        public double Time, Duration;
    }

    public sealed class Plan
    {
        public Outcome Outcome;
        public List<Step> Steps = new List<Step>();
        public double? Metric;
        public double EndTime;
        /// Of the wishes that are met.
        public double Worth;
    }

    public sealed class World : Handle
    {
        readonly Dictionary<object, uint> ids = new Dictionary<object, uint>();
        readonly Dictionary<uint, object> things = new Dictionary<uint, object>();
        readonly List<Function> functions = new List<Function>();
        readonly List<GCHandle> contexts = new List<GCHandle>();
        ExceptionDispatchInfo failure;

        public World(Domain domain) { Take(Native.skua_world_new(domain, out IntPtr made), made); }

        /// The tags are the object's types.
        public void Add(object thing, string name, params string[] tags)
        {
            if (ids.ContainsKey(thing)) throw new ArgumentException($"{thing} is in the world already");
            Native.Check(Native.skua_world_add(this, name, string.Join(",", tags), IntPtr.Zero, out uint id));
            Know(thing, id);
        }

        /// Lets one of the game's objects stand for a constant of the domain. Without that, a step has null there.
        public void Bind(object thing, string constant)
        {
            Native.Check(Native.skua_world_find(this, constant, out uint id));
            Know(thing, id);
        }

        public void Set(string predicate, params object[] of) => Native.Check(Native.skua_world_set(this, predicate, Ids(of), Count(of), 1));
        public void Unset(string predicate, params object[] of) => Native.Check(Native.skua_world_set(this, predicate, Ids(of), Count(of), 0));
        public void Clear(string predicate) => Native.Check(Native.skua_world_clear(this, predicate));
        public void Assign(string function, double value, params object[] of) => Native.Check(Native.skua_world_assign(this, function, Ids(of), Count(of), value));
        public void MayChange(string name) => Native.Check(Native.skua_world_may_change(this, name));
        public void Invalidate(string function) => Native.Check(Native.skua_world_invalidate(this, function));
        public void Goal(string predicate, params object[] of) => Native.Check(Native.skua_world_goal(this, predicate, Ids(of), Count(of), 1));
        public void GoalText(string condition) => Native.Check(Native.skua_world_goal_text(this, condition));
        public void Wish(string predicate, double worth, params object[] of) => Native.Check(Native.skua_world_wish(this, predicate, Ids(of), Count(of), worth));
        public void ClearGoals() => Native.Check(Native.skua_world_clear_goals(this));
        public void Minimize(string expression) => Native.Check(Native.skua_world_minimize(this, expression));

        /// The game computes this function, such as a distance. It is called as planning starts, on that thread.
        public void Define(string function, Func<object[], double?> compute)
        {
            functions.Add(new Function { World = this, Name = function, Compute = compute });
            contexts.Add(GCHandle.Alloc(functions.Last(), GCHandleType.Weak));
            Native.Check(Native.skua_world_define(this, function, Trampoline, GCHandle.ToIntPtr(contexts.Last())));
        }

        public Plan Plan(PlanOptions options = default(PlanOptions))
        {
            using (Planning planning = PlanInSlices(options)) return planning.Get();
        }

        public Planning PlanInBackground(PlanOptions options = default(PlanOptions)) => Start(options, 0);
        /// It uses no thread, and works only during Advance and Get.
        public Planning PlanInSlices(PlanOptions options = default(PlanOptions)) => Start(options, 1);

        internal object[] Things(IntPtr first, UIntPtr count) =>
            Native.List<uint>(first, count).Select(id => things.TryGetValue(id, out object thing) ? thing : null).ToArray();

        protected override void Free()
        {
            Native.skua_world_free(handle);
            foreach (GCHandle context in contexts) context.Free();
        }

        Planning Start(PlanOptions options, int inSlices)
        {
            var inner = new Native.Options
            {
                Optimal = options.Optimal ? 1 : 0, TimeLimitS = options.TimeLimitS, TimeStep = options.TimeStep,
                MemoryLimitBytes = options.MemoryLimitBytes,
            };
            failure = null;
            var planning = new Planning(this);
            planning.Take(Native.skua_world_start(this, ref inner, inSlices, out IntPtr made), made);
            if (failure == null) return planning;
            planning.Dispose();
            // The library has kept what it was told, which is that there is no value.
            foreach (Function function in functions) Invalidate(function.Name);
            failure.Throw();
            return null;
        }

        void Know(object thing, uint id)
        {
            ids[thing] = id;
            things[id] = thing;
        }

        uint[] Ids(object[] of) =>
            of.Select(thing => ids.TryGetValue(thing, out uint id) ? id : throw new ArgumentException($"{thing} is not in the world")).ToArray();

        static UIntPtr Count(object[] of) => (UIntPtr)of.Length;

        sealed class Function
        {
            public World World;
            public string Name;
            public Func<object[], double?> Compute;
        }

        // IL2CPP calls back only into a static method with an attribute of this name.
        sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) { }
        }

        static readonly Native.External Trampoline = Call;

        [MonoPInvokeCallback(typeof(Native.External))]
        static int Call(IntPtr context, IntPtr arguments, UIntPtr count, out double value)
        {
            var function = (Function)GCHandle.FromIntPtr(context).Target;
            double? result = null;
            try
            {
                result = function.Compute(function.World.Things(arguments, count));
            }
            catch (Exception error)
            {
                // An exception must not pass through the library's frames.
                function.World.failure = function.World.failure ?? ExceptionDispatchInfo.Capture(error);
            }
            value = result ?? 0;
            return result.HasValue ? 1 : 0;
        }
    }

    public sealed class Planning : Handle
    {
        readonly World world;

        internal Planning(World source) { world = source; }

        /// Works or waits for about this long, and returns whether the plan is ready.
        public bool Advance(double sliceS)
        {
            Native.Check(Native.skua_planning_advance(this, sliceS, out int isDone));
            return isDone != 0;
        }

        public void Cancel() => Native.Check(Native.skua_planning_cancel(this));

        public Plan Get()
        {
            Native.Check(Native.skua_planning_get(this, out IntPtr inner));
            try
            {
                var plan = new Plan();
                Native.Check(Native.skua_plan_summary(inner, out plan.Outcome, out UIntPtr steps, out plan.Worth));
                Native.Check(Native.skua_plan_figures(inner, out double metric, out plan.EndTime));
                plan.Metric = Native.Number(metric);
                for (uint place = 0; place < (uint)steps; ++place) plan.Steps.Add(StepOf(inner, (UIntPtr)place));
                return plan;
            }
            finally
            {
                Native.skua_plan_free(inner);
            }
        }

        protected override void Free() => Native.skua_planning_free(handle);

        Step StepOf(IntPtr plan, UIntPtr place)
        {
            Native.Check(Native.skua_plan_step(plan, place, out Native.Step step));
            Native.Check(Native.skua_plan_controls(plan, place, out IntPtr controls, out UIntPtr count));
            return new Step
            {
                Action = Native.Text(step.Action), Arguments = world.Things(step.Arguments, step.Count),
                Controls = Native.List<Native.NamedNumber>(controls, count).Select(control => control.Value).ToArray(),
                Time = step.Time, Duration = step.Duration,
            };
        }
    }
}
