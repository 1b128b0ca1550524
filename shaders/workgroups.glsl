// A row of workgroups that is too long for one dimension wraps into a second.
uint workgroup() {
    return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}
