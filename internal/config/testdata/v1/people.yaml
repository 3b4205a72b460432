version: 1
people:
  - {id: planner, name: Route planner, place: no, groups: [planners, owner-a]}
