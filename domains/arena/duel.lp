% The task of domain.pddl as an answer-set program. Each step is a move and what is done on arrival.
% Given: start/1, health_at/1, ammo_at/1, enemy_expected/1, hideout/1, distance/3, health/1, ammo/1,
% health_needed/1, ammo_needed/1, health_bonus/1 and ammo_bonus/1.
#const steps = 7.
step(1..steps).
#defined health_at/1. #defined ammo_at/1.

option(pick_health, P) :- health_at(P).
option(pick_ammo, P) :- ammo_at(P).
option(attack, P) :- enemy_expected(P).
option(elude, P) :- hideout(P).

over(T) :- do(T, attack, _).
over(T) :- do(T, elude, _).
over(T + 1) :- over(T), step(T).
1 { do(T, A, P) : option(A, P) } 1 :- step(T), not over(T - 1).
:- not over(steps).
:- do(T, A, P), do(U, A, P), T < U.

at(0, P) :- start(P).
at(T, P) :- do(T, _, P).

:- do(_, attack, _), health(H), health_bonus(B), health_needed(N), #sum { B, T : do(T, pick_health, _) } < N - H.
:- do(_, attack, _), ammo(H), ammo_bonus(B), ammo_needed(N), #sum { B, T : do(T, pick_ammo, _) } < N - H.

% An attack if one is possible; then the shortest way.
#minimize { 1@2 : do(_, elude, _) }.
#minimize { D@1, T : at(T - 1, P), at(T, Q), distance(P, Q, D) }.
#show do/3.
